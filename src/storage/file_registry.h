// The data files that exist, and the log records by which they come, shrink and go. Thread-safe.
//
// Invariants:
//  1. Each such record is appended, and takes effect, under one mutex. A checkpoint holds it to fix
//     its redo point, so its list of files reflects exactly the records before that point.
//  2. Nothing is taken from the disk before the record that says so is durable.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "storage/frame_table.h"
#include "wal/wal.h"

namespace sw {

class FileRegistry {
 public:
  struct Listing {
    std::vector<FileSummary> files;
    FileId next_id;
  };

  FileRegistry(FileSystem& files, std::string directory, Wal& wal, FrameTable& frames);

  // At start-up: takes these as the files, and removes all others from the disk. Returns those
  // that were there.
  std::vector<std::shared_ptr<DataFile>> restore(const Listing& listing);
  // After a crash: cuts each back to its pages, and has the next checkpoint sync what a killed
  // process left in the kernel's cache. It follows replay, which on a full disk needs that space.
  static void trim(std::span<const std::shared_ptr<DataFile>> files);

  // Null if there is no such file.
  std::shared_ptr<DataFile> find(FileId id);
  std::vector<std::shared_ptr<DataFile>> all();
  // The same, with the end of the log at a moment when exactly these existed.
  std::vector<std::shared_ptr<DataFile>> all(Lsn& as_of);

  // An empty file on disk, of which recovery knows nothing until it is published.
  std::shared_ptr<DataFile> create_unpublished(Persistence persistence);
  static void discard_unpublished(DataFile& file) noexcept;
  // Requires: if it is logged, the pages that it has are durable.
  void publish(const std::shared_ptr<DataFile>& file, PageNo page_count);
  // Logs the pages themselves instead, so that nothing has to be synced. Requires: it is logged.
  void publish_with_pages(const std::shared_ptr<DataFile>& file, PageNo page_count);
  void drop(FileId id);
  void truncate(DataFile& file, PageNo page_count);

  // Holds every change to the files back, for begin_cycle().
  [[nodiscard]] std::unique_lock<std::mutex> freeze() { return std::unique_lock(mutex_); }
  // Lists the files for a checkpoint that has just fixed its redo point. Requires: frozen.
  Listing begin_cycle();
  void sync_files(bool include_unlogged);
  void sync_directory();

 private:
  std::string path_of(FileId id) const;
  Lsn log(RecordKind kind, const FileSummary& summary, Bytes pages = {});
  void add(const std::shared_ptr<DataFile>& file, const FileSummary& summary, Bytes pages);
  void shrink(DataFile& file, PageNo page_count);

  FileSystem& files_;
  const std::string directory_;
  Wal& wal_;
  FrameTable& frames_;

  std::mutex mutex_;
  std::map<FileId, std::shared_ptr<DataFile>> by_id_;
  std::atomic<std::uint64_t> next_id_{0};
};

}  // namespace sw
