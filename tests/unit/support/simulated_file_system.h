// A file system in memory that keeps only the promises that FileSystem makes. Thread-safe.
//
// To crash at a chosen moment, cut the power there and let the work run on unaware:
//
//   files.cut_power_after(operations);
//   commit();
//   if (!files.is_power_cut()) ++acknowledged;
//   ...close the database...
//   files.crash(seed);
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "io/file_system.h"

namespace sw::test {

class SimulatedFileSystem : public FileSystem {
 public:
  enum class Fault {
    // 53100, from operations that take space.
    kDiskFull,
    // 58030, from any operation but a sync.
    kIoError,
    // 58030, from syncs.
    kFailedSync,
  };

  SimulatedFileSystem();
  ~SimulatedFileSystem() override;

  // Keeps, loses or tears each unsynced write, sector by sector, and keeps or loses each unsynced
  // change to a directory. Clears all faults. Files that are still open no longer reach the disk.
  void crash(std::uint64_t seed);
  // After this many more operations, nothing has any effect on what the next crash() leaves.
  void cut_power_after(std::uint64_t operations);
  bool is_power_cut() const;

  // Lets this many more operations pass that could meet the fault, and fails the next, once. Only
  // those count whose path contains `part`.
  void fail_after(std::uint64_t operations, Fault fault, std::string part = "");
  bool has_failed() const;
  void set_disk_full(bool full);
  // Lets this many more operations take space, and then the disk stays full.
  void fill_disk_after(std::uint64_t allocations);
  // Makes syncs of the files and directories whose path contains `part` do nothing.
  void ignore_syncs_of(std::string part);

  std::uint64_t operation_count() const;
  std::uint64_t sync_count() const;
  std::uint64_t bytes_read() const;

  std::unique_ptr<File> open(const std::string& path, OpenMode mode) override;
  std::unique_ptr<File> open_temporary(const std::string& directory) override;
  std::unique_ptr<File> try_lock(const std::string& path) override;
  bool exists(const std::string& path) override;
  void remove(const std::string& path) override;
  void rename(const std::string& from, const std::string& to) override;
  void rename_keeping_old(const std::string& from, const std::string& to) override;
  void create_directory(const std::string& path) override;
  std::vector<std::string> list(const std::string& directory) override;
  void sync_directory(const std::string& path) override;

 private:
  struct State;
  class Handle;

  std::shared_ptr<State> state_;
};

}  // namespace sw::test
