// What leaves and inner nodes share: a header, then an array of two-byte offsets to the entries in
// their order, then a gap, then the entries, and at the very end of a leaf its prefix.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/bytes.h"
#include "base/ids.h"
#include "storage/page.h"

namespace sw::tree {

inline constexpr std::uint8_t kLayoutVersion = 1;
inline constexpr PageNo kMetaPage = 0;
// The root never moves: the tree grows and shrinks below it.
inline constexpr PageNo kRootPage = 1;

// Stored right after the header that all pages have.
struct NodeHeader {
  // Zero in a leaf, and kFreeLevel in a page on the free list.
  std::uint8_t level;
  // How many inserts running have each gone right after the one before. Guides splits.
  std::uint8_t ascending_inserts;
  std::uint16_t last_insert_slot;
  std::uint16_t count;
  std::uint16_t entries_offset;
  // Left between the entries by removals, until the page is compacted.
  std::uint16_t hole_bytes;
  std::uint16_t prefix_bytes;
  // An inner node's first child, or the next page of the free list.
  PageNo link;
};
static_assert(sizeof(NodeHeader) == 16);

inline constexpr std::uint8_t kFreeLevel = 0xFF;
inline constexpr std::size_t kSlotBytes = 2;
inline constexpr std::size_t kSlotsOffset = kPageHeaderBytes + sizeof(NodeHeader);
inline constexpr std::size_t kNodeCapacity = kPageBytes - kSlotsOffset;

// A page outside the pool, in which a node is put together.
struct alignas(8) PageBuffer {
  char bytes[kPageBytes];
};

// A read-only view. It reads the header once, so make a new one after changing the page.
class Node {
 public:
  explicit Node(const char* page)
      : page_(page), header_(load<NodeHeader>(page + kPageHeaderBytes)) {}

  // False for a free page, and for one of another kind or version.
  bool is_in_tree() const {
    return page_kind(page_) == PageKind::kBTree && page_[kPageVersionOffset] == kLayoutVersion &&
           header_.level != kFreeLevel;
  }
  bool is_leaf() const { return header_.level == 0; }
  int level() const { return header_.level; }
  std::size_t count() const { return header_.count; }
  const NodeHeader& header() const { return header_; }

  std::size_t slots_end() const { return kSlotsOffset + kSlotBytes * count(); }
  std::size_t free_bytes() const {
    return header_.entries_offset - slots_end() + header_.hole_bytes;
  }
  std::size_t used_bytes() const { return kNodeCapacity - free_bytes(); }
  std::size_t offset_of(std::size_t slot) const {
    return load<std::uint16_t>(page_ + kSlotsOffset + kSlotBytes * slot);
  }
  // Does nothing past the last slot.
  [[gnu::always_inline]] void prefetch_entry(std::size_t slot) const {
    if (slot < count()) __builtin_prefetch(page_ + offset_of(slot));
  }

 protected:
  const char* page_;
  NodeHeader header_;
};

// The contents of kMetaPage.
struct Meta {
  PageNo first_free = kNoPage;
  // Pages from here on were never part of the tree. A crash can leave some in the file.
  PageNo first_unused = kRootPage + 1;

  static Meta read(const char* page) { return load<Meta>(page + kPageHeaderBytes); }
  void write(char* page) const {
    format_page(page, PageKind::kBTreeMeta, kLayoutVersion);
    store(page + kPageHeaderBytes, *this);
  }
};

}  // namespace sw::tree
