#include "wal/log_reader.h"

#include <algorithm>

#include "base/sql_error.h"

namespace sw {
namespace {

constexpr std::size_t kReadChunkBytes = std::size_t{256} << 10;
// A record's kind and the shortest transaction id.
constexpr std::size_t kMinBodyBytes = 2;

}  // namespace

LogReader::LogReader(SegmentStore& segments, std::vector<Epoch> epochs, Lsn start)
    : segments_(segments),
      epochs_(std::move(epochs)),
      position_(raw(start)),
      window_start_(raw(start)) {}

std::optional<LogRecord> LogReader::next() {
  while (const std::optional<LogRecord> record = record_at(position_)) {
    position_ = raw(record->end);
    if (record->kind != RecordKind::kFlushMark) return record;
  }
  return std::nullopt;
}

bool LogReader::is_end_premature() {
  std::string mark_length;
  ByteWriter(mark_length).fixed<std::uint32_t>(kFlushMarkBytes - kRecordHeaderBytes);

  // Far enough to get past a segment that is wholly lost.
  const std::uint64_t horizon = 2 * segments_.identity().segment_bytes;
  std::uint64_t limit = position_ + horizon;
  for (std::uint64_t at = position_; at < limit;) {
    const Bytes chunk = fetch(at, kBlockBytes);
    const std::size_t found = chunk.find(mark_length);
    if (chunk.size() < kFlushMarkBytes) {
      at += segments_.bytes_left_in_segment(at);
    } else if (found == Bytes::npos) {
      at += chunk.size() - mark_length.size();
    } else {
      const std::optional<LogRecord> mark = record_at(at + found);
      if (mark && mark->kind == RecordKind::kFlushMark) {
        if (ByteReader(mark->payload).fixed<Lsn>() > position()) return true;
        limit = raw(mark->end) + horizon;
      }
      at += found + 1;
    }
  }
  return false;
}

std::optional<LogRecord> LogReader::record_at(std::uint64_t position) {
  const Bytes header = fetch(position, kRecordHeaderBytes);
  if (header.size() < kRecordHeaderBytes) return std::nullopt;
  const auto length = load<std::uint32_t>(header.data());
  const auto stored_checksum = load<std::uint32_t>(header.data() + 4);
  if (length < kMinBodyBytes || length > kMaxRecordPayloadBytes + kBlockBytes) return std::nullopt;

  const Bytes whole = fetch(position, kRecordHeaderBytes + length);
  if (whole.size() < kRecordHeaderBytes + length) return std::nullopt;
  ByteReader in(whole.substr(kRecordHeaderBytes));
  LogRecord record{.kind = in.fixed<RecordKind>(), .end = Lsn{position + whole.size()}};
  try {
    record.txn = TxnId{in.varint()};
  } catch (const SqlError&) {
    return std::nullopt;
  }
  record.payload = in.rest();

  if (stored_checksum !=
      record_checksum(record, Lsn{position}, epoch_at(position), segments_.identity().system_id)) {
    return std::nullopt;
  }
  return record;
}

std::uint64_t LogReader::epoch_at(std::uint64_t position) const {
  const auto later = std::ranges::upper_bound(epochs_, Lsn{position}, {}, &Epoch::start);
  return later == epochs_.begin() ? 0 : std::prev(later)->number;
}

Bytes LogReader::fetch(std::uint64_t position, std::size_t size) {
  const std::uint64_t window_end = window_start_ + window_.size();
  if (position < window_start_ || position + size > window_end) {
    window_.erase(0, position < window_start_ ? std::string::npos : position - window_start_);
    window_start_ = position;
    extend_window(size);
  }
  return Bytes(window_).substr(position - window_start_, size);
}

void LogReader::extend_window(std::size_t size) {
  while (window_.size() < size) {
    const std::size_t held = window_.size();
    const std::uint64_t from = window_start_ + held;
    if (!file_ || file_segment_ != segments_.segment_of(from)) {
      file_segment_ = segments_.segment_of(from);
      file_ = segments_.open(file_segment_);
      if (!file_) return;
    }
    window_.resize(held + std::min(kReadChunkBytes, segments_.bytes_left_in_segment(from)));
    const std::size_t count =
        file_->read(segments_.offset_in_file(from), std::span(window_).subspan(held));
    window_.resize(held + count);
    if (count == 0) return;
  }
}

}  // namespace sw
