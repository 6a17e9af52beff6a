// Writes a new file without the WAL or the pool. Unless finish() succeeds the file is removed, by
// the destructor or by recovery.
#pragma once

#include <atomic>
#include <memory>
#include <span>

#include "base/bytes.h"
#include "storage/data_file.h"

namespace sw {

class FileRegistry;
class Storage;

class BulkWriter {
 public:
  BulkWriter(Storage& storage, Persistence persistence);
  ~BulkWriter();

  // Claims `count` consecutive page numbers and returns the first. Thread-safe.
  PageNo allocate(PageNo count = 1);
  // Checksums whole pages in place and writes them from page `first` on. Long runs are fastest.
  // Thread-safe. A page that is claimed and never written reads as zeros.
  void write(PageNo first, std::span<char> pages);

  // Syncs the file and its folder, then logs its id and length.
  std::shared_ptr<DataFile> finish();

 private:
  FileRegistry& registry_;
  // Null once finished.
  std::shared_ptr<DataFile> file_;
  std::atomic<PageNo> page_count_{0};
  std::atomic<std::uint64_t> written_bytes_{0};
};

}  // namespace sw
