// What a SimulatedFileSystem stores: for files and directories, the durable state and the changes
// since. Not thread-safe.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <random>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "base/bytes.h"

namespace sw::test {

// The bytes of a file. Zeros at the end take no memory.
struct SparseBytes {
  std::string head;
  std::uint64_t size = 0;

  std::size_t read(std::uint64_t offset, std::span<char> into) const;
  void write(std::uint64_t offset, Bytes bytes);
  void resize(std::uint64_t new_size);
};

class SimulatedInode {
 public:
  const SparseBytes& contents() const { return current_; }
  void write(std::uint64_t offset, Bytes bytes);
  void truncate(std::uint64_t size);
  void sync();
  void crash(std::mt19937_64& random);

  // Writes below this need no more space.
  std::uint64_t allocated_bytes = 0;
  bool is_temporary = false;

 private:
  // With no bytes, a truncation to `offset`.
  struct Change {
    std::uint64_t offset;
    std::string bytes;
  };

  SparseBytes current_;
  SparseBytes durable_;
  std::vector<Change> unsynced_;
};

class SimulatedDisk {
 public:
  using Inode = std::shared_ptr<SimulatedInode>;

  // Null if there is no such file.
  Inode find(const std::string& path) const;
  // Atomically takes the name `from` away and gives `inode` the name `to`. Either may be empty.
  // With a `successor`, that gets the name `from`.
  void relink(const std::string& from, const std::string& to, const Inode& inode,
              const Inode& successor = nullptr);
  void sync_directory(const std::string& directory);

  void create_directory(const std::string& path);
  bool has_directory(const std::string& path) const;
  std::vector<std::string> list(const std::string& directory) const;

  // A copy that shares nothing with this disk.
  SimulatedDisk clone() const;
  void crash(std::uint64_t seed);

 private:
  using Names = std::map<std::string, Inode>;
  struct Relink {
    std::string from;
    std::string to;
    Inode inode;
    Inode successor;

    void apply(Names& names) const;
  };

  std::set<std::string> directories_;
  Names current_;
  Names durable_;
  std::vector<Relink> unsynced_;
};

// Empty for a path with no slash.
std::string parent_of(const std::string& path);

}  // namespace sw::test
