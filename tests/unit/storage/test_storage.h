// A Storage on a simulated disk, whose pages each hold a counter.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "storage/storage.h"
#include "support/simulated_file_system.h"

namespace sw::test {

// Not idempotent, so a record that is replayed twice shows, as does one that is skipped. It changes
// every sector, so that a torn page shows too.
struct AddToCounter {
  static constexpr PageOpCode kCode = 1;

  std::uint64_t amount;

  void encode(OpWriter& out) const { out.varint(amount); }
  static void redo(char* page, ByteReader& in);
};

std::uint64_t counter_of(const char* page);

class TestStorage {
 public:
  explicit TestStorage(std::int64_t frames = 32, std::int64_t max_wal_size_bytes = 256 * kKiB);

  void open(Participant* participant = nullptr);
  // As when the process is killed.
  void close() { storage_.reset(); }
  void crash_and_reopen(std::uint64_t seed);
  void restart_cleanly();

  Storage& operator*() { return *storage_; }
  Storage* operator->() { return &*storage_; }

  // Its pages' counters start at their page number plus one.
  std::shared_ptr<DataFile> create_filled(PageNo pages,
                                          Persistence persistence = Persistence::kLogged);
  void add(DataFile& file, PageNo page, std::uint64_t amount);
  std::uint64_t counter(DataFile& file, PageNo page, Access access = Access::kRandom);
  void flush_log() { storage_->flush(Lsn{UINT64_MAX}); }

  static std::string path_of(FileId file);
  void overwrite(const std::string& path, std::uint64_t offset, Bytes bytes);

  SimulatedFileSystem files;
  StorageSettings settings;
  std::string directory = "db";

 private:
  std::optional<Storage> storage_;
};

}  // namespace sw::test
