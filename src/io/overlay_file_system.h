// A view of another file system in which changes seem to happen, but never reach it. Thread-safe.
//
// Changed blocks go to one temporary file. Locks are the exception: they are taken for real.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "io/file_system.h"

namespace sw {

class OverlayFileSystem : public FileSystem {
 public:
  // Must outlive its files. `scratch_directory`, in `base`, takes all that is temporary.
  OverlayFileSystem(FileSystem& base, std::string scratch_directory);

  std::unique_ptr<File> open(const std::string& path, OpenMode mode) override;
  std::unique_ptr<File> open_temporary(const std::string& directory) override;
  std::unique_ptr<File> try_lock(const std::string& path) override;
  bool exists(const std::string& path) override;
  void remove(const std::string& path) override;
  void rename(const std::string& from, const std::string& to) override;
  // Throws 0A000.
  void create_directory(const std::string& path) override;
  std::vector<std::string> list(const std::string& directory) override;
  void sync_directory(const std::string& /*path*/) override {}

 private:
  struct Contents;
  class Handle;

  // Requires `mutex_`.
  std::shared_ptr<Contents> find(const std::string& path);

  FileSystem& base_;
  const std::string scratch_directory_;

  // Guards the rest, and the contents of every file.
  std::mutex mutex_;
  const std::unique_ptr<File> scratch_;
  std::uint64_t scratch_bytes_ = 0;
  // The names that have been used. Null for a file that is gone.
  std::map<std::string, std::shared_ptr<Contents>> by_path_;
};

}  // namespace sw
