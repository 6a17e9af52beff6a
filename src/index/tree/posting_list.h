// The TIDs of one leaf entry, in ascending order: each is a varint of its distance from the one
// before, the first from zero. Removing a TID therefore never makes a list longer.
#pragma once

#include <array>

#include "base/varint.h"
#include "index/tree/position.h"

namespace sw::tree {

inline constexpr std::size_t kMaxTidVarintBytes = 6;
// Lists stop growing here, which bounds the cost of searching or editing one.
inline constexpr std::size_t kFullListBytes = 256;
inline constexpr std::size_t kMaxListBytes = kFullListBytes + kMaxTidVarintBytes;

class PostingReader {
 public:
  explicit PostingReader(Bytes list) : in_(list.data()), end_(list.data() + list.size()) {}

  // Returns false at the end.
  bool next() {
    if (in_ >= end_) return false;
    tid_ += take_varint(in_);
    return true;
  }
  PackedTid tid() const { return tid_; }
  // The encoded TIDs after the current one.
  Bytes rest() const { return {in_, static_cast<std::size_t>(end_ - in_)}; }

 private:
  const char* in_;
  const char* end_;
  PackedTid tid_ = 0;
};

inline PackedTid first_tid(Bytes list) {
  const char* in = list.data();
  return take_varint(in);
}

inline PackedTid last_tid(Bytes list) {
  PostingReader reader(list);
  while (reader.next()) {
  }
  return reader.tid();
}

class PostingBuilder {
 public:
  bool empty() const { return size_ == 0; }
  bool is_full() const { return size_ >= kFullListBytes; }
  Bytes bytes() const { return {bytes_.data(), size_}; }
  PackedTid last() const { return last_; }

  void clear() {
    size_ = 0;
    last_ = 0;
  }
  // Requires: `tid` is above the others, and the list stays within kMaxListBytes.
  void append(PackedTid tid) {
    size_ =
        static_cast<std::size_t>(put_varint(bytes_.data() + size_, tid - last_) - bytes_.data());
    last_ = tid;
  }
  // Appends all of `list` if it fits. An empty builder has room for any.
  bool try_append_all(Bytes list) {
    if (size_ + list.size() > kMaxListBytes) return false;
    for (PostingReader reader(list); reader.next();) append(reader.tid());
    return true;
  }

 private:
  std::size_t size_ = 0;
  PackedTid last_ = 0;
  std::array<char, kMaxListBytes> bytes_;
};

}  // namespace sw::tree
