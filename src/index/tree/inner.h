// An inner node has a first child, and then a child after each separator. An entry is:
//
//   4 bytes  the child that holds the positions from this separator on
//   2 bytes  the length of the key, times two, plus one if a TID follows
//   bytes    the key, cut as short as tells the two sides apart
//   5 bytes  the TID, only where the separator falls between entries with the same key
#pragma once

#include <algorithm>

#include "index/tree/node.h"
#include "index/tree/position.h"
#include "index/tree/slot_search.h"

namespace sw::tree {

struct InnerEntry {
  static constexpr std::size_t kFixedBytes = sizeof(PageNo) + 2;

  Position separator;
  PageNo child = kNoPage;

  std::size_t stored_bytes() const {
    return kFixedBytes + separator.key.size() + (separator.tid != 0 ? kPackedTidBytes : 0);
  }
  void write(char* out) const {
    const bool has_tid = separator.tid != 0;
    store(out, child);
    store(out + sizeof child,
          static_cast<std::uint16_t>(2 * separator.key.size() + (has_tid ? 1 : 0)));
    out = put_bytes(out + kFixedBytes, separator.key);
    if (has_tid) std::memcpy(out, &separator.tid, kPackedTidBytes);
  }
};

static_assert(3 * (kSlotBytes + InnerEntry::kFixedBytes + kMaxKeyBytes + kPackedTidBytes) <=
              kNodeCapacity);

// Which child a search takes when it meets a separator equal to its position.
enum class Side {
  // The one that would hold the position.
  kAt,
  // The one that would hold whatever comes just before it.
  kBefore,
};

// May view a page that is changing: whatever the bytes, it reads nothing outside the page.
class Inner : public Node {
 public:
  explicit Inner(const char* page) : Node(page) {
    header_.count = std::min<std::uint16_t>(header_.count, kNodeCapacity / kSlotBytes);
  }

  InnerEntry entry(std::size_t slot) const {
    const std::size_t offset = std::min(offset_of(slot), kPageBytes - InnerEntry::kFixedBytes);
    const char* in = page_ + offset;
    const std::size_t code = load<std::uint16_t>(in + sizeof(PageNo));
    const std::size_t room = kPageBytes - offset - InnerEntry::kFixedBytes;
    const Bytes key(in + InnerEntry::kFixedBytes, std::min({code >> 1, room, kMaxKeyBytes}));
    PackedTid tid = 0;
    if ((code & 1) != 0 && key.size() + kPackedTidBytes <= room) {
      std::memcpy(&tid, key.data() + key.size(), kPackedTidBytes);
    }
    return {{key, tid}, load<PageNo>(in)};
  }

  // Children count from zero to count().
  PageNo child(std::size_t index) const {
    return index == 0 ? header_.link : entry(index - 1).child;
  }

  std::size_t find_child(Position position, Side side) const {
    const Position bound = side == Side::kAt ? position.next() : position;
    return search_slots(page_, count(),
                        [&](std::size_t slot) { return entry(slot).separator < bound; });
  }

  // Turns this node's fences into those of a child.
  void narrow(Fences& fences, std::size_t index) const {
    if (index > 0) fences.lower.assign(entry(index - 1).separator);
    if (index < count()) fences.upper.assign(entry(index).separator);
  }

  bool has_room_for(Position separator) const {
    return free_bytes() >= kSlotBytes + InnerEntry{separator}.stored_bytes();
  }
};

}  // namespace sw::tree
