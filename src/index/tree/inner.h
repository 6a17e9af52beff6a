// An inner node has a first child, and then a child after each separator. An entry is:
//
//   4 bytes  the child that holds the positions from this separator on
//   2 bytes  the length of the key, times two, plus one if a TID follows
//   bytes    the key, cut as short as tells the two sides apart
//   5 bytes  the TID, only where the separator falls between entries with the same key
#pragma once

#include <algorithm>
#include <optional>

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
    const char* in = start_of(slot);
    const Bytes key = key_at(in);
    const char* after_key = key.data() + key.size();
    PackedTid tid = 0;
    if ((code_at(in) & 1) != 0 &&
        static_cast<std::size_t>(after_key - page_) + kPackedTidBytes <= kPageBytes) {
      std::memcpy(&tid, after_key, kPackedTidBytes);
    }
    return {{key, tid}, load<PageNo>(in)};
  }

  // Children count from zero to count().
  PageNo child(std::size_t index) const {
    return index == 0 ? header_.link : load<PageNo>(start_of(index - 1));
  }

  std::size_t find_child(Position position, Side side) const {
    const Position bound = side == Side::kAt ? position.next() : position;
    const std::uint64_t bound_head = key_head(bound.key);
    return search_slots(count(), bound_head, std::nullopt, [&](std::size_t slot) {
      const std::uint64_t head = head_at(slot);
      return Probe{head, head != bound_head ? head < bound_head : entry(slot).separator < bound};
    });
  }

  // Turns this node's fences into those of a child.
  void narrow(WantedFences fences, std::size_t index) const {
    if (fences.lower != nullptr && index > 0) fences.lower->assign(entry(index - 1).separator);
    if (fences.upper != nullptr && index < count()) fences.upper->assign(entry(index).separator);
  }

  // How far through a child `key` would be if keys were spread evenly, from 0 to 1.
  std::optional<double> guess_place_in_child(std::size_t index, Bytes key) const {
    if (index == 0 || index >= count()) return std::nullopt;
    const double low = head_as_number(head_at(index - 1));
    const double high = head_as_number(head_at(index));
    if (high <= low) return std::nullopt;
    return std::clamp((head_as_number(key_head(key)) - low) / (high - low), 0.0, 1.0);
  }

  bool has_room_for(Position separator) const {
    return free_bytes() >= kSlotBytes + InnerEntry{separator}.stored_bytes();
  }

 private:
  const char* start_of(std::size_t slot) const {
    return page_ + std::clamp(offset_of(slot), kSlotsOffset, kPageBytes - InnerEntry::kFixedBytes);
  }
  std::uint64_t head_at(std::size_t slot) const { return stored_key_head(key_at(start_of(slot))); }
  static std::size_t code_at(const char* start) {
    return load<std::uint16_t>(start + sizeof(PageNo));
  }
  Bytes key_at(const char* start) const {
    const char* key = start + InnerEntry::kFixedBytes;
    const auto room = static_cast<std::size_t>(page_ + kPageBytes - key);
    return {key, std::min(std::min(code_at(start) >> 1, room), kMaxKeyBytes)};
  }
};

}  // namespace sw::tree
