// Bump allocation for bytes that all die together, such as one row's values. Not thread-safe.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

#include "base/bytes.h"

namespace sw {

class Arena {
 public:
  Arena() = default;
  Arena(Arena&& other) noexcept { swap(other); }
  Arena& operator=(Arena&& other) noexcept {
    swap(other);
    return *this;
  }

  // Uninitialized, and aligned to eight bytes.
  char* allocate(std::size_t size) {
    size = (size + 7) & ~std::size_t{7};
    if (size > remaining_) grow(size);
    char* result = next_;
    next_ += size;
    remaining_ -= size;
    return result;
  }

  // Value-initialized. No destructor will run.
  template <typename T>
  std::span<T> allocate_array(std::size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= 8);
    T* first = reinterpret_cast<T*>(allocate(count * sizeof(T)));
    std::uninitialized_value_construct_n(first, count);
    return {first, count};
  }

  Bytes copy(Bytes bytes) {
    char* to = allocate(bytes.size());
    bytes.copy(to, bytes.size());
    return {to, bytes.size()};
  }

  // Frees everything, but keeps a small block so that steady use allocates nothing.
  void reset() {
    if (remaining_ == reserved_bytes_) return;
    if (reserved_bytes_ != last_block_bytes_ || last_block_bytes_ > kLargestKeptBlockBytes)
      shrink();
    next_ -= last_block_bytes_ - remaining_;
    remaining_ = last_block_bytes_;
  }

  std::size_t reserved_bytes() const { return reserved_bytes_; }

 private:
  static constexpr std::size_t kLargestKeptBlockBytes = std::size_t{32} << 10;

  void grow(std::size_t size);
  // Leaves at most the last block.
  void shrink();
  void swap(Arena& other) noexcept;

  std::vector<std::unique_ptr<char[]>> blocks_;
  char* next_ = nullptr;
  std::size_t remaining_ = 0;
  std::size_t last_block_bytes_ = 0;
  std::size_t reserved_bytes_ = 0;
};

}  // namespace sw
