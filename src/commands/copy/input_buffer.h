// The part of a COPY's input that has arrived and not yet been consumed, as contiguous bytes.
#pragma once

#include <string>

#include "base/sql_error.h"
#include "commands/copy/copy_stream.h"

namespace sw {

inline SqlError bad_copy_format(std::string message) {
  return {SqlState::kBadCopyFileFormat, std::move(message)};
}

class InputBuffer {
 public:
  explicit InputBuffer(CopyStream& stream) : stream_(stream) {}

  // Valid until the buffer is next filled.
  Bytes pending() const { return Bytes(buffer_).substr(consumed_); }
  void consume(std::size_t size) { consumed_ += size; }

  // Reads until at least `size` bytes are pending, and returns false if the input ends first.
  bool fill(std::size_t size) {
    while (buffer_.size() - consumed_ < size) {
      if (!read_chunk()) return false;
    }
    return true;
  }

  // Discards the rest of the input.
  void drain() {
    do {
      consumed_ = buffer_.size();
    } while (read_chunk());
  }

 private:
  static constexpr std::size_t kMaxRowBytes = std::size_t{1} << 30;

  bool read_chunk() {
    const std::optional<Bytes> chunk = has_ended_ ? std::nullopt : stream_.read();
    has_ended_ = !chunk;
    if (has_ended_) return false;
    buffer_.erase(0, consumed_);
    consumed_ = 0;
    if (buffer_.size() > kMaxRowBytes) {
      throw SqlError(SqlState::kProgramLimitExceeded, "a row of COPY data is larger than 1 GB");
    }
    buffer_ += *chunk;
    return true;
  }

  CopyStream& stream_;
  std::string buffer_;
  std::size_t consumed_ = 0;
  bool has_ended_ = false;
};

}  // namespace sw
