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

  // These return false if the page is full; add_all() may by then have added some.
  bool add(Bytes key, Bytes tids) { return add(LeafEntry{key.substr(prefix_bytes_), tids}); }
  bool add(Bytes key, PackedTid tid) { return add(SingleEntry{key.substr(prefix_bytes_), tid}); }
  // Merging duplicates never takes more room than keeping them.
  bool add_all(const Leaf& from, std::size_t begin, std::size_t end, Duplicates duplicates);

  // Completes the header. More may be added afterwards.
  void finish();

 private:
  template <typename Entry>
  bool add(const Entry& entry) {
    char* out = append_entry(entry.stored_bytes());
    if (out != nullptr) entry.write(out);
    return out != nullptr;
  }
  bool add_stored(Bytes entry) {
    char* out = append_entry(entry.size());
    if (out != nullptr) put_bytes(out, entry);
    return out != nullptr;
  }
  // Returns where to write it, or null if there is no room.
  char* append_entry(std::size_t size) {
    const std::size_t used = kSlotBytes * count_ + (kPageBytes - offset_);
    if (count_ > 0 && used + kSlotBytes + size > limit_bytes_) return nullptr;
    const std::size_t offset = offset_ -= size;
    store(page_ + kSlotsOffset + kSlotBytes * count_++, static_cast<std::uint16_t>(offset));
    return page_ + offset;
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
