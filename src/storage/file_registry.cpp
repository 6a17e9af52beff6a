#include "storage/file_registry.h"

#include <algorithm>
#include <set>

#include "base/shortage.h"
#include "base/sql_error.h"
#include "io/durability.h"
#include "io/file_format.h"

namespace sw {

FileRegistry::FileRegistry(FileSystem& files, std::string directory, Wal& wal, FrameTable& frames)
    : files_(files), directory_(std::move(directory)), wal_(wal), frames_(frames) {}

std::vector<std::shared_ptr<DataFile>> FileRegistry::restore(const Listing& listing) {
  std::vector<std::shared_ptr<DataFile>> found;
  std::set<FileId> on_disk;
  for (const std::string& name : files_.list(directory_)) {
    if (const auto number = number_of_file(name)) on_disk.insert(FileId{*number});
  }
  next_id_ = std::max(raw(listing.next_id), on_disk.empty() ? 0 : raw(*on_disk.rbegin()) + 1);

  for (const FileSummary& summary : listing.files) {
    auto file = std::make_shared<DataFile>(files_, path_of(summary.id), summary);
    if (on_disk.erase(summary.id) == 0) {
      // One that has pages is reported as missing to whoever reads them.
      if (summary.page_count == 0) file->create();
    } else {
      found.push_back(file);
    }
    by_id_.emplace(summary.id, std::move(file));
  }
  for (const FileId orphan : on_disk) files_.remove(path_of(orphan));
  return found;
}

void FileRegistry::trim(std::span<const std::shared_ptr<DataFile>> files) {
  for (const std::shared_ptr<DataFile>& file : files) file->trim();
}

std::shared_ptr<DataFile> FileRegistry::find(FileId id) {
  const std::scoped_lock lock(mutex_);
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? nullptr : found->second;
}

std::vector<std::shared_ptr<DataFile>> FileRegistry::all() {
  Lsn ignored{};
  return all(ignored);
}

std::vector<std::shared_ptr<DataFile>> FileRegistry::all(Lsn& as_of) {
  const std::scoped_lock lock(mutex_);
  as_of = wal_.end();
  std::vector<std::shared_ptr<DataFile>> result;
  result.reserve(by_id_.size());
  for (const auto& [id, file] : by_id_) result.push_back(file);
  return result;
}

std::shared_ptr<DataFile> FileRegistry::create_unpublished(Persistence persistence) {
  const FileId id{next_id_.fetch_add(1)};
  auto file = std::make_shared<DataFile>(files_, path_of(id), FileSummary{id, persistence});
  file->create();
  return file;
}

void FileRegistry::publish(const std::shared_ptr<DataFile>& file, PageNo page_count) {
  file->page_count_.store(page_count);
  file->first_rebuildable_.store(page_count);
  add(file, file->summary(), {});
}

void FileRegistry::publish_with_pages(const std::shared_ptr<DataFile>& file, PageNo page_count) {
  std::string pages(page_count * kPageBytes, '\0');
  for (PageNo page = 0; page < page_count; ++page) {
    char* const image = &pages[page * kPageBytes];
    if (file->read_pages(page, {&image, 1}) != 1) {
      throw corrupted(fmt::format("file \"{}\" is shorter than was written", file->label()));
    }
  }
  // To recovery it starts empty, like any file whose pages are all in the log.
  const FileSummary empty = file->summary();
  file->page_count_.store(page_count);
  add(file, empty, pages);
}

void FileRegistry::add(const std::shared_ptr<DataFile>& file, const FileSummary& summary,
                       Bytes pages) {
  // Allocated first, since nothing may fail once the record is in the log.
  std::map<FileId, std::shared_ptr<DataFile>> entry{{file->id(), file}};
  const std::scoped_lock lock(mutex_);
  log(RecordKind::kCreateFile, summary, pages);
  by_id_.merge(entry);
}

void FileRegistry::discard_unpublished(DataFile& file) noexcept {
  try {
    despite_shortage([&] { file.remove(); });
  } catch (const SqlError&) {
    // It goes at the next start.
  }
}

void FileRegistry::drop(FileId id) {
  std::unique_lock lock(mutex_);
  const auto found = by_id_.find(id);
  if (found == by_id_.end()) return;
  const std::shared_ptr<DataFile> file = found->second;
  const Lsn lsn = log(RecordKind::kDropFile, file->summary());
  by_id_.erase(found);
  lock.unlock();

  wal_.flush(lsn);
  shrink(*file, 0);
  despite_shortage([&] { file->remove(); });
}

void FileRegistry::truncate(DataFile& file, PageNo page_count) {
  const std::scoped_lock lock(mutex_);
  if (page_count >= file.page_count()) return;
  if (file.persistence() == Persistence::kLogged) {
    wal_.flush(log(RecordKind::kTruncateFile, {file.id(), file.persistence(), page_count}));
  }
  shrink(file, page_count);
  try {
    file.trim();
  } catch (const std::exception&) {
    // The pages are gone all the same. Their space is used again when the file grows.
  }
}

FileRegistry::Listing FileRegistry::begin_cycle() {
  Listing listing{.next_id = FileId{next_id_.load()}};
  for (const auto& [id, file] : by_id_) {
    listing.files.push_back(file->summary());
    file->first_rebuildable_.store(listing.files.back().page_count);
  }
  return listing;
}

void FileRegistry::sync_files(bool include_unlogged) {
  for (const std::shared_ptr<DataFile>& file : all()) {
    if (include_unlogged || file->persistence() == Persistence::kLogged) file->sync_if_written();
  }
  sync_directory();
}

void FileRegistry::sync_directory() { sync_directory_or_panic(files_, directory_); }

std::string FileRegistry::path_of(FileId id) const {
  return directory_ + "/" + numbered_file_name(raw(id));
}

Lsn FileRegistry::log(RecordKind kind, const FileSummary& summary, Bytes pages) {
  std::string payload;
  ByteWriter out(payload);
  summary.encode(out);
  payload += pages;
  return wal_.append(kind, TxnId::kNone, payload);
}

void FileRegistry::shrink(DataFile& file, PageNo page_count) {
  const PageNo old_count = file.page_count_.exchange(page_count);
  frames_.discard(file, page_count, old_count);
  file.first_rebuildable_.store(std::min(file.first_rebuildable_.load(), page_count));
}

}  // namespace sw
