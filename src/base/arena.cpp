#include "base/arena.h"

#include <algorithm>
#include <utility>

namespace sw {
namespace {

constexpr std::size_t kFirstBlockBytes = 512;

}  // namespace

void Arena::grow(std::size_t size) {
  const std::size_t doubled =
      std::clamp(last_block_bytes_ * 2, kFirstBlockBytes, kLargestKeptBlockBytes);
  const std::size_t block_bytes = std::max(size, doubled);
  blocks_.push_back(std::make_unique_for_overwrite<char[]>(block_bytes));
  next_ = blocks_.back().get();
  remaining_ = last_block_bytes_ = block_bytes;
  reserved_bytes_ += block_bytes;
}

void Arena::shrink() {
  if (last_block_bytes_ > kLargestKeptBlockBytes) {
    *this = Arena();
    return;
  }
  blocks_.erase(blocks_.begin(), blocks_.end() - 1);
  reserved_bytes_ = last_block_bytes_;
}

void Arena::swap(Arena& other) noexcept {
  blocks_.swap(other.blocks_);
  std::swap(next_, other.next_);
  std::swap(remaining_, other.remaining_);
  std::swap(last_block_bytes_, other.last_block_bytes_);
  std::swap(reserved_bytes_, other.reserved_bytes_);
}

}  // namespace sw
