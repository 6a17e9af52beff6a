// A paged file of a table or an index. Its pages are reached through the BufferPool. Thread-safe.
#pragma once

#include <atomic>
#include <memory>
#include <span>
#include <string>

#include "base/bytes.h"
#include "base/ids.h"
#include "base/latch.h"
#include "storage/page_table.h"

namespace sw {

class File;
class FileSystem;

// An unlogged file writes no WAL. It survives a clean shutdown, and has no pages after a crash.
enum class Persistence : std::uint8_t { kLogged, kUnlogged };

// What the control file and the log say of a file.
struct FileSummary {
  FileId id = FileId::kNone;
  Persistence persistence = Persistence::kLogged;
  PageNo page_count = 0;

  void encode(ByteWriter& out) const;
  static FileSummary decode(ByteReader& in);
};

class DataFile {
 public:
  // The file is opened on first use.
  DataFile(FileSystem& files, std::string path, FileSummary summary);
  ~DataFile();

  FileId id() const { return id_; }
  Persistence persistence() const { return persistence_; }
  // Counts pages that so far exist only in the pool.
  PageNo page_count() const { return page_count_.load(std::memory_order_acquire); }

  // The relation that errors about this file name.
  void set_label(std::string label);
  std::string label() const;

 private:
  friend class Backup;
  friend class BufferPool;
  friend class BulkWriter;
  friend class DoubleWrite;
  friend class FileRegistry;
  friend class FrameTable;
  friend class PageWriter;

  FileSummary summary() const { return {id_, persistence_, page_count()}; }

  File& handle();
  void create();
  // Returns how many of the pages the file has, which it does not verify.
  std::size_t read_pages(PageNo first, std::span<char* const> pages);
  void write_pages(PageNo first, Bytes sealed_pages);
  // Requires `growth_latch_`.
  void reserve_page(PageNo page);
  // Cuts the file on disk back to page_count().
  void trim();
  void sync_if_written();
  void remove();

  const FileId id_;
  const Persistence persistence_;
  std::atomic<PageNo> page_count_;
  PageTable pages_;

  // Recovery rebuilds the pages from here on out of the log alone, so tearing one does no harm.
  std::atomic<PageNo> first_rebuildable_;
  std::atomic<bool> needs_sync_{false};

  Latch growth_latch_;
  PageNo reserved_pages_;

  FileSystem& files_;
  const std::string path_;
  // Guards the rest.
  mutable Latch latch_;
  std::unique_ptr<File> handle_;
  bool removed_ = false;
  std::string label_;
};

}  // namespace sw
