#include "storage/page_writer.h"

#include <algorithm>
#include <cstring>
#include <exception>

#include "base/injection.h"
#include "base/sql_error.h"

namespace sw {
namespace {

constexpr std::size_t kMaxBatchPages = 256;

}  // namespace

PageWriter::PageWriter(Wal& wal, DoubleWrite& double_write, std::size_t frame_count)
    : wal_(wal),
      double_write_(double_write),
      batch_pages_(std::min(frame_count / 4, kMaxBatchPages)) {}

PageWriter::Batch::Batch(PageWriter& writer) : writer_(writer), cycle_lock_(writer.cycle_latch_) {}

PageWriter::Batch::~Batch() {
  for (const Entry& entry : entries_) {
    if (!written_) entry.frame->flags.fetch_or(Frame::kDirty);
    entry.frame->flags.fetch_and(Frame::kDirty);
  }
}

bool PageWriter::Batch::try_add(Frame& frame) {
  if (frame.flags.load() == 0) return true;
  const std::shared_lock lock(frame.latch, std::try_to_lock);
  return lock && add_latched(frame);
}

bool PageWriter::Batch::add_latched(Frame& frame) {
  if (!images_) {
    entries_.reserve(writer_.batch_pages_);
    images_ = std::make_unique_for_overwrite<char[]>(writer_.batch_pages_ * kPageBytes);
  }
  std::uint8_t flags = Frame::kDirty;
  if (!frame.flags.compare_exchange_strong(flags, Frame::kWriting)) return flags == 0;
  std::memcpy(image(entries_.size()), frame.data, kPageBytes);
  entries_.push_back({&frame, frame.file.load(), frame.page.load()});
  return true;
}

void PageWriter::Batch::write() {
  if (entries_.empty()) return;
  std::exception_ptr failure;
  try {
    protect();
  } catch (const SqlError& error) {
    if (error.state() != SqlState::kDiskFull) throw;
    // The others have their space, and writing them frees frames.
    failure = std::current_exception();
    leave_out_unprotected();
  }
  injection_point("page_writer.before_write");
  write_runs();
  written_ = true;
  if (failure) std::rethrow_exception(failure);
}

void PageWriter::Batch::write_through() {
  write();
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    DataFile* file = entries_[i].file;
    if (i == 0 || file != entries_[i - 1].file) file->handle().start_writeback();
  }
}

// Makes it safe for a crash to leave any part of the writes done.
void PageWriter::Batch::protect() {
  const std::uint32_t cycle = writer_.double_write_.cycle();
  Lsn newest = Lsn::kNone;
  std::vector<DoubleWrite::Copy> copies;
  std::vector<PageSlot*> copied;
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    DataFile& file = *entries_[i].file;
    const PageId id{file.id(), entries_[i].page};
    seal_page(image(i), id);
    const Lsn lsn = page_lsn(image(i));
    // With no LSN the page has never changed, and the file holds the same bytes or none.
    if (file.persistence() == Persistence::kUnlogged || lsn == Lsn::kNone) continue;
    newest = std::max(newest, lsn);
    PageSlot& slot = file.pages_.slot(id.page);
    if (id.page < file.first_rebuildable_.load() && slot.copied_in_cycle != cycle) {
      copies.push_back({id, image(i)});
      copied.push_back(&slot);
      entries_[i].needs_copy = true;
    }
  }
  writer_.wal_.flush(newest);
  writer_.double_write_.save(copies);
  for (PageSlot* slot : copied) slot->copied_in_cycle = cycle;
}

void PageWriter::Batch::leave_out_unprotected() {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    if (entries_[i].needs_copy) {
      entries_[i].frame->flags.store(Frame::kDirty);
    } else {
      std::memmove(image(kept), image(i), kPageBytes);
      entries_[kept++] = entries_[i];
    }
  }
  entries_.resize(kept);
}

void PageWriter::Batch::write_runs() {
  for (std::size_t first = 0; first < entries_.size();) {
    const Entry& start = entries_[first];
    std::size_t count = 1;
    while (first + count < entries_.size() && entries_[first + count].file == start.file &&
           entries_[first + count].page == start.page + count) {
      ++count;
    }
    start.file->write_pages(start.page, {image(first), count * kPageBytes});
    first += count;
  }
}

}  // namespace sw
