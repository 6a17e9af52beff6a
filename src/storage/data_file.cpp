#include "storage/data_file.h"

#include <algorithm>
#include <mutex>
#include <shared_mutex>

#include "base/sql_error.h"
#include "io/durability.h"
#include "storage/page.h"

namespace sw {
namespace {

constexpr PageNo kMaxPagesReservedAhead = 1024;

constexpr std::uint64_t offset_of_page(std::uint64_t page) { return page * kPageBytes; }

}  // namespace

void FileSummary::encode(ByteWriter& out) const {
  out.varint(raw(id));
  out.fixed(persistence);
  out.fixed(page_count);
}

FileSummary FileSummary::decode(ByteReader& in) {
  return {FileId{in.varint()}, in.fixed<Persistence>(), in.fixed<PageNo>()};
}

DataFile::DataFile(FileSystem& files, std::string path, FileSummary summary)
    : id_(summary.id),
      persistence_(summary.persistence),
      page_count_(summary.page_count),
      first_rebuildable_(summary.page_count),
      reserved_pages_(summary.page_count),
      files_(files),
      path_(std::move(path)) {}

DataFile::~DataFile() = default;

void DataFile::set_label(std::string label) {
  const std::scoped_lock lock(latch_);
  label_ = std::move(label);
}

std::string DataFile::label() const {
  const std::shared_lock lock(latch_);
  return label_.empty() ? path_ : label_;
}

File& DataFile::handle() {
  if (const std::shared_lock lock(latch_); handle_) return *handle_;
  const std::scoped_lock lock(latch_);
  if (!handle_) handle_ = files_.open(path_, OpenMode::kExisting);
  return *handle_;
}

void DataFile::create() {
  const std::scoped_lock lock(latch_);
  handle_ = files_.open(path_, OpenMode::kCreate);
}

std::size_t DataFile::read_pages(PageNo first, std::span<char* const> pages) {
  return handle().read_scattered(offset_of_page(first), pages, kPageBytes) / kPageBytes;
}

void DataFile::write_pages(PageNo first, Bytes sealed_pages) {
  handle().write(offset_of_page(first), sealed_pages);
  needs_sync_.store(true);
}

void DataFile::reserve_page(PageNo page) {
  if (const std::shared_lock lock(latch_); removed_) {
    throw SqlError(SqlState::kUndefinedFile, fmt::format("file \"{}\" has been removed", path_));
  }
  if (page < reserved_pages_) return;
  if (page >= kNoPage - kMaxPagesReservedAhead) {
    throw SqlError(SqlState::kProgramLimitExceeded,
                   fmt::format("cannot extend relation \"{}\" beyond {} blocks", label(), page));
  }
  PageNo count = std::clamp<PageNo>(page / 8, 1, kMaxPagesReservedAhead);
  try {
    handle().reserve(offset_of_page(page), count * kPageBytes);
  } catch (const SqlError& error) {
    // Recovery on a full disk has only the space that was reserved before the crash.
    if (error.state() != SqlState::kDiskFull || count == 1) throw;
    count = 1;
    handle().reserve(offset_of_page(page), kPageBytes);
  }
  reserved_pages_ = page + count;
}

void DataFile::trim() {
  const std::scoped_lock lock(growth_latch_);
  File& file = handle();
  needs_sync_.store(true);
  if (file.size() <= offset_of_page(page_count())) return;
  reserved_pages_ = page_count();
  file.truncate(offset_of_page(page_count()));
}

void DataFile::sync_if_written() {
  // Whoever sets the flag has opened the file.
  if (needs_sync_.exchange(false)) sync_or_panic(handle());
}

void DataFile::remove() {
  // A backup may still come to read it, and must find it empty rather than missing.
  File& file = handle();
  const std::scoped_lock lock(latch_);
  removed_ = true;
  needs_sync_.store(false);
  files_.remove(path_);
  // The handle may stay open for long, and would hold on to the space.
  file.truncate(0);
}

}  // namespace sw
