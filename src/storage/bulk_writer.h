// Writes a new file without the WAL or the pool. Unless finish() succeeds the file is removed, by
// the destructor or by recovery.
#pragma once

#include <atomic>
#include <future>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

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
  // Thread-safe. A page that is claimed and never written is an unused one.
  void write(PageNo first, std::span<char> pages);

  // Syncs the file and its folder, then logs its id and length.
  std::shared_ptr<DataFile> finish();

 private:
  void sync_in_background();
  void write_skipped_pages();

  FileRegistry& registry_;
  // Null once finished.
  std::shared_ptr<DataFile> file_;
  std::atomic<PageNo> page_count_{0};
  std::atomic<std::uint64_t> written_bytes_{0};

  std::mutex mutex_;
  std::vector<bool> is_written_;
  std::future<void> background_sync_;
};

}  // namespace sw
