// A private copy of one heap page, and which of its versions a snapshot sees. A scan works from the
// copy, so it holds nothing that could delay a writer or pruning. Not thread-safe.
#pragma once

#include <array>
#include <span>

#include "base/prefetch.h"
#include "heap/heap.h"

namespace sw {

class VisiblePage {
 public:
  struct Entry {
    SlotNo root;
    SlotNo slot;
  };

  void load(const Heap& heap, PageNo page_no, const Snapshot& snapshot);

  // In the order of their roots, so a row keeps its place across HOT updates.
  std::span<const Entry> entries() const { return {entries_.data(), count_}; }
  Version version(Entry entry) const { return HeapPage(copy_.data()).version(entry.slot); }
  // Also prefetches that place in the next page, which is thus in the cache when its turn comes.
  Bytes image(Entry entry) const {
    const Version found = version(entry);
    prefetch(next_page_ + (found.bytes().data() - copy_.data()), 2 * kCacheLineBytes);
    return found.image();
  }

 private:
  std::array<char, kPageBytes> copy_;
  std::array<Entry, kMaxSlots> entries_;
  std::size_t count_ = 0;
  // The copy, if that page is not in the pool.
  const char* next_page_ = nullptr;
};

}  // namespace sw
