// The one door to the disk. Tests put a simulated file system behind it to inject faults.
//
// Implementations are thread-safe. Failures throw SqlError: 53100 for a full disk, 53000 for lack
// of descriptors, 58P01 for a missing file, 58030 otherwise. Nothing is durable until synced: a
// file's bytes and length by File::sync(), and its name by sync_directory().
//
// Any number of files may be open, because a File need not keep its descriptor. So one that has
// been removed or renamed may seem empty from then on, and refuse writes.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/bytes.h"

namespace sw {

inline constexpr std::size_t kBlockBytes = 4096;

class File {
 public:
  virtual ~File() = default;

  // Returns the number of bytes read, which is short only at the end of the file.
  virtual std::size_t read(std::uint64_t offset, std::span<char> into) = 0;
  virtual void write(std::uint64_t offset, Bytes bytes) = 0;
  virtual void sync() = 0;
  virtual std::uint64_t size() = 0;
  virtual void truncate(std::uint64_t size) = 0;

  // Sets disk space aside, so that writing there cannot fail for lack of it. The size stays if the
  // file system allows, and otherwise grows by zeros. Requires: nobody writes there meanwhile.
  virtual void reserve(std::uint64_t offset, std::uint64_t size) = 0;
  // Fills `buffers`, each of `buffer_bytes`, from consecutive bytes. Returns as read() does.
  virtual std::size_t read_scattered(std::uint64_t offset, std::span<char* const> buffers,
                                     std::size_t buffer_bytes) {
    std::size_t total = 0;
    for (char* buffer : buffers) total += read(offset + total, {buffer, buffer_bytes});
    return total;
  }

  // A hint to start what sync() will have to wait for.
  virtual void start_writeback() {}
  // A hint to skip the kernel's cache. Afterwards offsets, sizes and addresses must be multiples of
  // kBlockBytes.
  virtual void bypass_cache() {}
};

enum class OpenMode { kExisting, kCreate };

class FileSystem {
 public:
  virtual ~FileSystem() = default;

  // kCreate empties a file that exists.
  virtual std::unique_ptr<File> open(const std::string& path, OpenMode mode) = 0;
  // A file under `directory` for spilling, which vanishes when closed. It is nameless unless many
  // are open, and only then can a crash leave it behind.
  virtual std::unique_ptr<File> open_temporary(const std::string& directory) = 0;
  // Holds `path` against other openers until the result is destroyed. Null if it is held.
  virtual std::unique_ptr<File> try_lock(const std::string& path) = 0;

  virtual bool exists(const std::string& path) = 0;
  virtual void remove(const std::string& path) = 0;
  virtual void rename(const std::string& from, const std::string& to) = 0;
  // As rename(), but the file that had the name `to` may get the name `from`, and keep its space.
  virtual void rename_keeping_old(const std::string& from, const std::string& to) {
    rename(from, to);
  }
  // Durably makes it and its missing parents, unless it exists. Only its owner may then enter it.
  virtual void create_directory(const std::string& path) = 0;
  // Names, without the directory.
  virtual std::vector<std::string> list(const std::string& directory) = 0;
  virtual void sync_directory(const std::string& path) = 0;
};

FileSystem& posix_file_system();

// Where sorts, hashes and queues spill.
class TempSpace {
 public:
  TempSpace(FileSystem& files, std::string directory)
      : files_(files), directory_(std::move(directory)) {}

  std::unique_ptr<File> create() const { return files_.open_temporary(directory_); }

 private:
  FileSystem& files_;
  std::string directory_;
};

}  // namespace sw
