#include "sort/sort_buffer.h"

#include <algorithm>
#include <utility>

#include "base/interrupt.h"
#include "base/varint.h"

namespace sw::sorting {
namespace {

// Below this, counting 256 buckets costs more than comparing.
constexpr std::size_t kMinRadixItems = 96;
// Four varying bytes tell nearly all items apart, and the few ties are sorted afterwards.
constexpr std::size_t kMaxRadixPasses = 4;
// Bounds the recursion on keys with very long common starts.
constexpr std::size_t kMaxRadixDepth = 200;
// Where an item's key bytes and length lie in memory, most significant first.
constexpr std::array<std::size_t, 11> kDigitOffsets = {7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13};

template <typename Item>
unsigned char& digit(Item& item, std::size_t offset) {
  return reinterpret_cast<unsigned char*>(&item)[offset];
}

template <typename Item>
void distribute(std::span<Item> from, std::span<Item> to, std::size_t offset) {
  std::array<std::size_t, 256> next{};
  for (Item& item : from) ++next[digit(item, offset)];
  std::size_t start = 0;
  for (std::size_t& bucket : next) start += std::exchange(bucket, start);
  for (Item& item : from) to[next[digit(item, offset)]++] = item;
}

}  // namespace

void SortBuffer::clear() {
  items_.clear();
  stored_.clear();
}

std::uint64_t SortBuffer::store_record(const Record& record) {
  const std::uint64_t offset = stored_.size();
  ByteWriter out(stored_);
  out.sized(record.key);
  out.varint(record.ordinal);
  out.sized(record.payload);
  return offset;
}

Record SortBuffer::stored_record(Item item) const {
  const char* in = stored_.data() + item.reference();
  const std::size_t key_bytes = take_varint(in);
  const Bytes key(in, key_bytes);
  in += key_bytes;
  const std::uint64_t ordinal = take_varint(in);
  const std::size_t payload_bytes = take_varint(in);
  return {key, ordinal, Bytes(in, payload_bytes)};
}

void SortBuffer::sort() {
  if (items_.size() > 1) sort_items(items_, 0);
}

void SortBuffer::sort_items(std::span<Item> items, std::size_t depth) {
  Item varying{0, 0};
  bool in_order = true;
  std::uint64_t lengths = 0;
  for (std::size_t i = 1; i < items.size(); ++i) {
    varying.high |= items[i].high ^ items[0].high;
    varying.low |= items[i].low ^ items[0].low;
    in_order &= !(items[i] < items[i - 1]);
    lengths |= std::uint64_t{1} << items[i].length();
  }

  Item sorted_bits{~std::uint64_t{0}, ~kReferenceMask};
  if (!in_order && items.size() < kMinRadixItems) {
    std::sort(items.begin(), items.end());
  } else if (!in_order) {
    sorted_bits = sort_by_leading_bytes(items, varying);
  }

  const bool windows_sorted = (varying.high & ~sorted_bits.high) == 0 &&
                              (varying.low & ~sorted_bits.low & ~kReferenceMask) == 0;
  const bool some_continue = (lengths >> (kWindowBytes + 1)) != 0;
  if (!windows_sorted) {
    sort_ties(items, sorted_bits, depth);
  } else if (some_continue) {
    sort_ties(items, {~std::uint64_t{0}, ~kReferenceMask}, depth);
  }
}

// Returns a mask of the bytes that it sorted by.
SortBuffer::Item SortBuffer::sort_by_leading_bytes(std::span<Item> items, Item varying) {
  std::array<std::size_t, kMaxRadixPasses> offsets{};
  std::size_t passes = 0;
  Item mask{0, 0};
  for (const std::size_t offset : kDigitOffsets) {
    if (digit(varying, offset) == 0 || passes == kMaxRadixPasses) continue;
    offsets[passes++] = offset;
    digit(mask, offset) = 0xFF;
  }

  if (scratch_.size() < items.size()) scratch_.resize(items.size());
  std::span<Item> from = items;
  std::span<Item> to(scratch_.data(), items.size());
  while (passes > 0) {
    if (interrupt_ != nullptr) interrupt_->check();
    distribute(from, to, offsets[--passes]);
    std::swap(from, to);
  }
  if (from.data() != items.data()) std::ranges::copy(from, items.begin());
  return mask;
}

// Sorts each group of neighbours that agree under `mask`.
void SortBuffer::sort_ties(std::span<Item> items, Item mask, std::size_t depth) {
  const bool whole_window = mask.low == ~kReferenceMask && mask.high == ~std::uint64_t{0};
  for (std::size_t begin = 0, end = 0; begin < items.size(); begin = end) {
    const Item first = items[begin];
    for (end = begin + 1; end < items.size(); ++end) {
      const Item& item = items[end];
      if ((((item.high ^ first.high) & mask.high) | ((item.low ^ first.low) & mask.low)) != 0)
        break;
    }
    if (end - begin == 1) continue;
    const std::span<Item> group = items.subspan(begin, end - begin);
    if (!whole_window) {
      sort_items(group, depth);
    } else if (first.continues()) {
      sort_by_later_bytes(group, depth + kWindowBytes);
    }
  }
}

void SortBuffer::sort_by_later_bytes(std::span<Item> items, std::size_t depth) {
  const auto rest_of = [&](Item item) { return stored_record(item).key.substr(depth); };
  if (depth >= kMaxRadixDepth) {
    std::sort(items.begin(), items.end(), [&](Item left, Item right) {
      const int order = rest_of(left).compare(rest_of(right));
      return order != 0 ? order < 0 : left.reference() < right.reference();
    });
    return;
  }

  const Item window = items[0];
  for (Item& item : items) item = Item::of(rest_of(item), item.reference());
  sort_items(items, depth);
  // at() tells a stored key from an inline one by its first window.
  for (Item& item : items) item = {window.high, (window.low & ~kReferenceMask) | item.reference()};
}

}  // namespace sw::sorting
