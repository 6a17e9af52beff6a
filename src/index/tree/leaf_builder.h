// Fills a new leaf, outside the pool, with entries that arrive in order.
#pragma once

#include "index/tree/leaf.h"

namespace sw::tree {

enum class Duplicates { kKeep, kMerge };

class LeafBuilder {
 public:
  // Every key must start with `prefix`. At most `limit_bytes` of the node's capacity are used,
  // except that a first entry is always taken.
  LeafBuilder(char* page, Bytes prefix, std::size_t limit_bytes = kNodeCapacity);

  Bytes prefix() const { return {page_ + kPageBytes - prefix_bytes_, prefix_bytes_}; }

  // Both return false if the page is full; add_all() may by then have added some.
  bool add(Bytes key, Bytes tids) { return add({key.substr(prefix_bytes_), tids}); }
  // Merging duplicates never takes more room than keeping them.
  bool add_all(const Leaf& from, std::size_t begin, std::size_t end, Duplicates duplicates);

  // Completes the header. More may be added afterwards.
  void finish();

 private:
  bool add(LeafEntry entry) {
    const std::size_t size = entry.stored_bytes();
    const std::size_t used = kSlotBytes * count_ + (kPageBytes - offset_);
    if (count_ > 0 && used + kSlotBytes + size > limit_bytes_) return false;
    offset_ -= size;
    entry.write(page_ + offset_);
    store(page_ + kSlotsOffset + kSlotBytes * count_++, static_cast<std::uint16_t>(offset_));
    return true;
  }

  char* page_;
  std::size_t prefix_bytes_;
  std::size_t limit_bytes_;
  std::size_t count_ = 0;
  std::size_t offset_;
};

// What the entries from `begin` up to `end` have in common. Empty if there are none.
std::string longest_prefix(const Leaf& leaf, std::size_t begin, std::size_t end);

}  // namespace sw::tree
