#include "storage/backup.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <set>
#include <thread>

#include "base/injection.h"
#include "base/sql_error.h"
#include "io/file_format.h"

namespace sw {
namespace {

constexpr PageNo kBackupChunkPages = 64;
// A page that is caught half written is whole a moment later.
constexpr int kBackupReadAttempts = 100;
constexpr std::chrono::milliseconds kBackupRereadPause{5};

}  // namespace

Backup::Backup(const DataFolder& source, const std::string& directory, const Interrupt& interrupt)
    : source_(source),
      target_(source.files(), directory, /*max_wal_size_bytes=*/0),
      interrupt_(interrupt),
      buffer_(kBackupChunkPages * kPageBytes, '\0') {
  if (!target_.is_new()) {
    throw SqlError(SqlState::kObjectNotInPrerequisiteState,
                   fmt::format("\"{}\" is a data folder already", directory));
  }
}

void Backup::copy(FileRegistry& registry, Wal& wal, SegmentStore& segments) {
  ControlFile control = source_.control();
  ++control.identity.timeline;
  control.durable = copy_files(registry);
  wal.flush(control.durable);
  copy_log(segments, control);
  target_.replace_control(std::move(control), OnFailedSync::kThrow);
}

Lsn Backup::copy_files(FileRegistry& registry) {
  std::set<FileId> copied;
  Lsn end{};
  // A file that is bulk-built meanwhile has no pages in the log, and calls for another round.
  for (bool found_more = true; found_more;) {
    found_more = false;
    for (const std::shared_ptr<DataFile>& file : registry.all(end)) {
      if (file->persistence() != Persistence::kLogged || !copied.insert(file->id()).second) {
        continue;
      }
      if (file->first_rebuildable_.load() > 0) copy_file(*file);
      // Empty or not, the file may have shrunk since `end`, and the log must reach that record.
      found_more = true;
    }
  }
  source_.files().sync_directory(target_.data_path());
  return end;
}

void Backup::copy_file(DataFile& file) {
  const std::unique_ptr<File> copy = source_.files().open(
      target_.data_path() + "/" + numbered_file_name(raw(file.id())), OpenMode::kCreate);
  std::array<char*, kBackupChunkPages> pages;
  for (PageNo i = 0; i < kBackupChunkPages; ++i) pages[i] = &buffer_[i * kPageBytes];

  for (PageNo first = 0; first < file.first_rebuildable_.load(); first += kBackupChunkPages) {
    injection_point("backup.before_pages");
    interrupt_.check();
    const std::size_t present = file.read_pages(first, pages);
    PageNo count = 0;
    for (; count < kBackupChunkPages; ++count) {
      const bool intact =
          count < present && is_page_intact(pages[count], {file.id(), first + count});
      if (!intact && !read_until_intact(file, first + count, pages[count])) break;
    }
    copy->write(std::uint64_t{first} * kPageBytes, {buffer_.data(), count * kPageBytes});
  }
  copy->sync();
}

bool Backup::read_until_intact(DataFile& file, PageNo page, char* into) {
  for (int attempt = 0; attempt < kBackupReadAttempts; ++attempt) {
    if (page >= file.first_rebuildable_.load()) return false;
    if (file.read_pages(page, {&into, 1}) == 1 && is_page_intact(into, {file.id(), page})) {
      return true;
    }
    std::this_thread::sleep_for(kBackupRereadPause);
  }
  throw corrupted(fmt::format("invalid page in block {} of relation \"{}\"", page, file.label()));
}

void Backup::copy_log(SegmentStore& from, const ControlFile& control) {
  SegmentStore to(source_.files(), target_.wal_path(), control.identity);
  for (std::uint64_t position = raw(control.redo); position < raw(control.durable);) {
    const std::uint64_t segment = from.segment_of(position);
    const std::uint64_t end =
        std::min(raw(control.durable), position + from.bytes_left_in_segment(position));
    const std::unique_ptr<File> original = from.open(segment);
    if (!original) throw corrupted(fmt::format("WAL segment {} is missing", segment));
    to.ensure(segment, OnFailedSync::kThrow);
    const std::unique_ptr<File> copy = to.open(segment);
    while (position < end) {
      interrupt_.check();
      const std::span<char> chunk(buffer_.data(), std::min(buffer_.size(), end - position));
      if (original->read(from.offset_in_file(position), chunk) != chunk.size()) {
        throw corrupted(fmt::format("WAL segment {} is too short", segment));
      }
      copy->write(to.offset_in_file(position), {chunk.data(), chunk.size()});
      position += chunk.size();
    }
    copy->sync();
  }
}

}  // namespace sw
