// Sorts the records that fit in memory, by a stable radix sort. Not thread-safe.
//
// What moves is a 16-byte item with the first ten bytes of the key. A key no longer than that lives
// wholly in its item, with its ordinal, unless the sort has payloads.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "sort/record.h"
#include "sort/short_bytes.h"

namespace sw {
class Interrupt;
}

namespace sw::sorting {

class SortBuffer {
 public:
  // `interrupt` may be null.
  SortBuffer(Payloads payloads, const Interrupt* interrupt)
      : payloads_(payloads), interrupt_(interrupt) {}

  // Requires: ordinals do not decrease, since the sort only keeps them in order.
  void add(Bytes key, std::uint64_t ordinal, Bytes payload) {
    const bool fits = payloads_ == Payloads::kAbsent && key.size() <= kWindowBytes;
    const Item item = Item::of(key, fits ? ordinal : store_record({key, ordinal, payload}));
    // Word by word: copying the whole item would wait for its two halves to reach the cache.
    items_.emplace_back(item.high, item.low);
  }
  void sort();

  // The record's bytes last until the next call.
  Record at(std::size_t index) {
    const Item item = items_[index];
    if (payloads_ == Payloads::kPresent || item.continues()) return stored_record(item);
    store(inline_key_.data(), __builtin_bswap64(item.high));
    store(inline_key_.data() + 8, __builtin_bswap64(item.low));
    return {Bytes(inline_key_.data(), item.length()), item.reference(), {}};
  }

  std::size_t size() const { return items_.size(); }
  // Counts the second array that sort() needs.
  std::size_t memory_bytes() const { return 2 * sizeof(Item) * items_.size() + stored_.size(); }
  // Keeps the memory.
  void clear();

 private:
  static constexpr std::size_t kWindowBytes = 10;
  static constexpr std::uint64_t kReferenceMask = (std::uint64_t{1} << kOrdinalBits) - 1;

  // From the top bit down: a window of ten key bytes; a byte for their number, which is eleven if
  // the key continues; and a reference, which is the ordinal or else an offset into `stored_`.
  struct Item {
    std::uint64_t high;
    std::uint64_t low;

    Item() = default;
    Item(std::uint64_t high_word, std::uint64_t low_word) : high(high_word), low(low_word) {}

    static Item of(Bytes key, std::uint64_t reference) {
      const std::uint64_t rest = key.size() > 8 ? key_head(key.substr(8, kWindowBytes - 8)) : 0;
      const std::uint64_t length = std::min(key.size(), kWindowBytes + 1);
      return {key_head(key), rest | (length << kOrdinalBits) | reference};
    }
    std::size_t length() const { return (low >> kOrdinalBits) & 0xFF; }
    bool continues() const { return length() > kWindowBytes; }
    std::uint64_t reference() const { return low & kReferenceMask; }
    // References rise as records are added, so this order is the stable one.
    bool operator<(const Item& other) const {
      return high != other.high ? high < other.high : low < other.low;
    }
  };

  std::uint64_t store_record(const Record& record);
  Record stored_record(Item item) const;

  // In each of these, the keys agree before byte `depth`, where the items' windows start.
  void sort_items(std::span<Item> items, std::size_t depth);
  void sort_ties(std::span<Item> items, Item mask, std::size_t depth);
  void sort_by_later_bytes(std::span<Item> items, std::size_t depth);
  Item sort_by_leading_bytes(std::span<Item> items, Item varying);

  Payloads payloads_;
  const Interrupt* interrupt_;
  std::vector<Item> items_;
  std::vector<Item> scratch_;
  std::string stored_;
  std::array<char, sizeof(Item)> inline_key_{};
};

}  // namespace sw::sorting
