// The files that hold the log, each a header block and then a fixed share of the stream. The header
// does not say which share, so a segment is recycled by renaming it. Thread-safe.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "io/durability.h"
#include "wal/log_format.h"

namespace sw {

class SegmentStore {
 public:
  SegmentStore(FileSystem& files, std::string directory, LogIdentity identity);

  const LogIdentity& identity() const { return identity_; }
  std::uint64_t segment_of(std::uint64_t position) const {
    return position / identity_.segment_bytes;
  }
  std::uint64_t bytes_left_in_segment(std::uint64_t position) const {
    return identity_.segment_bytes - position % identity_.segment_bytes;
  }
  std::uint64_t offset_in_file(std::uint64_t position) const {
    return kBlockBytes + position % identity_.segment_bytes;
  }

  // Null if there is no such segment. Throws if it belongs to another database or format.
  std::unique_ptr<File> open(std::uint64_t segment);
  // Creates the segment, durably and with all its space, unless it exists.
  void ensure(std::uint64_t segment, OnFailedSync on_failure = OnFailedSync::kPanic);
  // Whether it is known that the file system has already had every block of it written.
  bool is_recycled(std::uint64_t segment);

  // Makes durable what a killed process wrote between these positions.
  void sync(Lsn from, Lsn to);
  // Gives up the segments that end before `needed`. They are kept for reuse while all segments
  // together stay within `budget_bytes`.
  void recycle(Lsn needed, std::uint64_t budget_bytes);

 private:
  enum class Origin { kCreated, kRecycled };

  std::string path_of(std::uint64_t segment) const;

  FileSystem& files_;
  const std::string directory_;
  const LogIdentity identity_;
  std::mutex mutex_;
  std::map<std::uint64_t, Origin> segments_;
};

}  // namespace sw
