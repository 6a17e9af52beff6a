// Recipes for making things durable.
//
// After a failed sync the kernel may have dropped the data and forgotten the failure, so a retry
// would prove nothing. These stop the process instead, and recovery takes over.
#pragma once

#include <string>

#include "io/file_system.h"

namespace sw {

// A failure may be thrown only where the files belong to no open database, and are given up with
// it.
enum class OnFailedSync { kPanic, kThrow };

void sync_or_panic(File& file);
void sync_directory_or_panic(FileSystem& files, const std::string& directory);

// Syncs `draft`, and then durably renames it within `directory`.
void install_file(FileSystem& files, File& draft, const std::string& directory,
                  const std::string& draft_name, const std::string& name, OnFailedSync on_failure);

// After a crash the file has either all of its old contents or all of the new.
void replace_file(FileSystem& files, const std::string& directory, const std::string& name,
                  Bytes contents, OnFailedSync on_failure = OnFailedSync::kPanic);

// The same, for a file of `old_bytes` that must be replaceable on a full disk. A spare beside it
// holds the space for the next contents, unless they are much larger.
void replace_file_from_spare(FileSystem& files, const std::string& directory,
                             const std::string& name, Bytes contents, std::size_t old_bytes,
                             OnFailedSync on_failure);

std::string read_file(FileSystem& files, const std::string& path);

}  // namespace sw
