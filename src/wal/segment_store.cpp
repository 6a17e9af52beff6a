#include "wal/segment_store.h"

#include "base/sql_error.h"
#include "io/durability.h"
#include "io/file_format.h"

namespace sw {
namespace {

constexpr FileFormat kSegmentFormat{"SAPW-LOG", 1};

std::string segment_header(const LogIdentity& identity) {
  std::string header;
  ByteWriter out(header);
  kSegmentFormat.write(out);
  out.fixed(identity.timeline);
  out.fixed(identity.system_id);
  out.fixed(identity.segment_bytes);
  return header;
}

}  // namespace

SegmentStore::SegmentStore(FileSystem& files, std::string directory, LogIdentity identity)
    : files_(files), directory_(std::move(directory)), identity_(identity) {
  for (const std::string& name : files_.list(directory_)) {
    if (const auto segment = number_of_file(name)) segments_.emplace(*segment, Origin::kCreated);
  }
}

std::unique_ptr<File> SegmentStore::open(std::uint64_t segment) {
  if (const std::scoped_lock lock(mutex_); !segments_.contains(segment)) return nullptr;
  const std::string path = path_of(segment);
  std::unique_ptr<File> file = files_.open(path, OpenMode::kExisting);

  const std::string expected = segment_header(identity_);
  std::string header(expected.size(), '\0');
  file->read(0, header);
  ByteReader in(header);
  kSegmentFormat.verify(in, path);
  if (header != expected) {
    throw corrupted(fmt::format("WAL file \"{}\" is from a different database system", path));
  }
  return file;
}

void SegmentStore::ensure(std::uint64_t segment, OnFailedSync on_failure) {
  const std::scoped_lock lock(mutex_);
  if (segments_.contains(segment)) return;

  const std::string draft_name = "segment.new";
  const std::uint64_t file_bytes = kBlockBytes + identity_.segment_bytes;
  const std::unique_ptr<File> draft = files_.open(directory_ + "/" + draft_name, OpenMode::kCreate);
  try {
    draft->reserve(0, file_bytes);
  } catch (const SqlError&) {
    // It may have got a part, which is the last space that the disk has.
    draft->truncate(0);
    throw;
  }
  draft->truncate(file_bytes);
  draft->write(0, segment_header(identity_));
  install_file(files_, *draft, directory_, draft_name, numbered_file_name(segment), on_failure);
  segments_.emplace(segment, Origin::kCreated);
}

bool SegmentStore::is_recycled(std::uint64_t segment) {
  const std::scoped_lock lock(mutex_);
  return segments_.at(segment) == Origin::kRecycled;
}

void SegmentStore::sync(Lsn from, Lsn to) {
  for (std::uint64_t segment = segment_of(raw(from)); segment <= segment_of(raw(to)); ++segment) {
    if (const std::unique_ptr<File> file = open(segment)) sync_or_panic(*file);
  }
  sync_directory_or_panic(files_, directory_);
}

void SegmentStore::recycle(Lsn needed, std::uint64_t budget_bytes) {
  const std::uint64_t first_needed = segment_of(raw(needed));
  // One at a time, since commits may be waiting for the mutex.
  while (true) {
    std::unique_lock lock(mutex_);
    if (segments_.empty() || segments_.begin()->first >= first_needed) return;
    const std::uint64_t oldest = segments_.begin()->first;
    if (segments_.size() * identity_.segment_bytes > budget_bytes) {
      segments_.erase(oldest);
      lock.unlock();
      files_.remove(path_of(oldest));
      continue;
    }
    std::uint64_t unused = first_needed;
    while (segments_.contains(unused)) ++unused;
    files_.rename(path_of(oldest), path_of(unused));
    sync_directory_or_panic(files_, directory_);
    segments_.erase(oldest);
    segments_.emplace(unused, Origin::kRecycled);
  }
}

std::string SegmentStore::path_of(std::uint64_t segment) const {
  return directory_ + "/" + numbered_file_name(segment);
}

}  // namespace sw
