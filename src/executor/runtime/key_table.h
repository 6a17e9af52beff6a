// A hash table that numbers distinct byte keys from zero, in the order in which they first appear.
// Its user keeps whatever belongs to a key in arrays of its own.
#pragma once

#include <cstdint>
#include <vector>

#include "base/arena.h"

namespace sw {

class KeyTable {
 public:
  static constexpr std::uint32_t kAbsent = UINT32_MAX;

  struct Insertion {
    std::uint32_t number = 0;
    bool is_new = false;
  };

  // Copies a new key.
  Insertion insert(Bytes key);
  std::uint32_t find(Bytes key) const;

  Bytes key(std::uint32_t number) const { return keys_[number]; }
  std::size_t size() const { return keys_.size(); }
  std::size_t memory_bytes() const;
  void clear();

 private:
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t number = kAbsent;
  };

  // The key's slot, or the free one where it belongs.
  std::size_t locate(Bytes key, std::uint32_t hash) const;
  void grow();

  // Open addressing. The size is zero or a power of two, and at most half are in use.
  std::vector<Slot> slots_;
  std::vector<Bytes> keys_;
  Arena memory_;
};

}  // namespace sw
