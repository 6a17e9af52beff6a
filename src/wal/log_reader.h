// Reads the log back, up to the first record that is not intact. Not thread-safe.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "wal/segment_store.h"

namespace sw {

class LogReader {
 public:
  // `epochs` rise, and the first starts no later than `start`.
  LogReader(SegmentStore& segments, std::vector<Epoch> epochs, Lsn start);

  // Nullopt at the end. The payload lasts until the next call. Flush marks are passed over.
  std::optional<LogRecord> next();
  // Where the last record that was read ends.
  Lsn position() const { return Lsn{position_}; }

  // At the end: whether a flush mark further on shows that the log had been durable beyond it. If
  // so this is damage, and not the trace of a write that a crash cut short.
  bool is_end_premature();

 private:
  std::optional<LogRecord> record_at(std::uint64_t position);
  std::uint64_t epoch_at(std::uint64_t position) const;
  // Short where the segments run out.
  Bytes fetch(std::uint64_t position, std::size_t size);
  void extend_window(std::size_t size);

  SegmentStore& segments_;
  const std::vector<Epoch> epochs_;
  std::uint64_t position_;

  std::string window_;
  std::uint64_t window_start_;
  std::unique_ptr<File> file_;
  std::uint64_t file_segment_ = 0;
};

}  // namespace sw
