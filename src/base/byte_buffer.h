// Growing bytes, for what is put together a few bytes at a time for every row. Unlike a string's,
// its appends are inlined, and it keeps no terminator.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <utility>
#include <vector>

#include "base/bytes.h"
#include "base/varint.h"

namespace sw {

class ByteBuffer {
 public:
  ByteBuffer() = default;
  ByteBuffer(ByteBuffer&& other) noexcept
      : memory_(std::move(other.memory_)), end_(std::exchange(other.end_, nullptr)) {}

  char* data() { return memory_.data(); }
  std::size_t size() const { return static_cast<std::size_t>(end_ - memory_.data()); }
  Bytes bytes() const { return {memory_.data(), size()}; }

  void push_back(char byte) { *extend(1) = byte; }
  void append(const char* from, std::size_t count) {
    if (count > 0) std::memcpy(extend(count), from, count);
  }
  void append_varint(std::uint64_t value) { end_ = put_varint(extend(kMaxVarintBytes), value); }
  // Returns the new bytes, for the caller to fill.
  char* extend(std::size_t count) {
    if (count > static_cast<std::size_t>(memory_.data() + memory_.size() - end_)) grow(count);
    end_ += count;
    return end_ - count;
  }
  // Keeps the memory.
  void clear() { end_ = memory_.data(); }

 private:
  static constexpr std::size_t kFirstBytes = 64;

  [[gnu::noinline]] void grow(std::size_t count) {
    const std::size_t used = size();
    memory_.resize(std::max({kFirstBytes, 2 * memory_.size(), used + count}));
    end_ = memory_.data() + used;
  }

  std::vector<char> memory_;
  char* end_ = nullptr;
};

template <>
inline void BasicByteWriter<ByteBuffer>::varint(std::uint64_t value) {
  out_.append_varint(value);
}

}  // namespace sw
