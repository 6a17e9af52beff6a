#include "storage/bulk_writer.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <system_error>

#include "base/check.h"
#include "base/injection.h"
#include "base/sql_error.h"
#include "storage/file_registry.h"
#include "storage/storage.h"

namespace sw {
namespace {

constexpr std::uint64_t kSyncStepBytes = std::uint64_t{1} << 20;
// Up to this size it is cheaper to log a file than to sync it and its folder. Migrations and cloned
// databases make such files by the dozen.
constexpr PageNo kMaxLoggedPages = 8;

}  // namespace

BulkWriter::BulkWriter(Storage& storage, Persistence persistence)
    : registry_(storage.registry()), file_(registry_.create_unpublished(persistence)) {}

BulkWriter::~BulkWriter() {
  if (background_sync_.valid()) background_sync_.wait();
  if (file_) FileRegistry::discard_unpublished(*file_);
}

PageNo BulkWriter::allocate(PageNo count) { return page_count_.fetch_add(count); }

void BulkWriter::write(PageNo first, std::span<char> pages) {
  const std::size_t count = pages.size() / kPageBytes;
  SW_CHECK(pages.size() % kPageBytes == 0 && first + count <= page_count_.load());
  for (PageNo i = 0; i < count; ++i) {
    char* page = &pages[i * kPageBytes];
    store(page, Lsn::kNone);
    seal_page(page, {file_->id(), first + i});
  }
  file_->write_pages(first, {pages.data(), pages.size()});
  {
    const std::scoped_lock lock(mutex_);
    is_written_.resize(page_count_.load());
    std::fill_n(is_written_.begin() + first, count, true);
  }

  const std::uint64_t before = written_bytes_.fetch_add(pages.size());
  if (file_->persistence() == Persistence::kLogged &&
      before / kSyncStepBytes != (before + pages.size()) / kSyncStepBytes) {
    sync_in_background();
  }
}

// Leaves little for the final sync. Merely starting the writes would not: a disk with a cache of
// its own may do nothing until it is told to flush.
void BulkWriter::sync_in_background() {
  const std::scoped_lock lock(mutex_);
  if (background_sync_.valid()) {
    if (background_sync_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
    background_sync_.get();
  }
  try {
    background_sync_ = std::async(std::launch::async, [file = file_] { file->sync_if_written(); });
  } catch (const std::system_error&) {
    // With no thread to be had, the final sync does it all.
  }
}

void BulkWriter::write_skipped_pages() {
  is_written_.resize(page_count_.load());
  for (PageNo page = 0; page < is_written_.size(); ++page) {
    if (is_written_[page]) continue;
    std::array<char, kPageBytes> unused{};
    write(page, unused);
  }
}

std::shared_ptr<DataFile> BulkWriter::finish() {
  write_skipped_pages();
  if (background_sync_.valid()) background_sync_.get();
  file_->needs_sync_.store(true);
  const PageNo page_count = page_count_.load();
  const bool is_logged = file_->persistence() == Persistence::kLogged;
  const bool logs_pages = is_logged && page_count <= kMaxLoggedPages;
  if (is_logged && !logs_pages) {
    file_->sync_if_written();
    registry_.sync_directory();
  }
  injection_point("bulk_writer.before_logging");
  if (logs_pages) {
    registry_.publish_with_pages(file_, page_count);
  } else {
    registry_.publish(file_, page_count);
  }
  return std::move(file_);
}

}  // namespace sw
