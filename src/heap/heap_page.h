// The layout of a heap page and of the row versions on it.
//
//   page header, slot count (2 bytes), start of the versions (2), unused slots (2),
//   obsolete versions (2), their one deleter (4), slots (4 each) ... free space ... versions
//
// A version is packed without alignment:
//
//    0  inserter's id (8)        8  deleter's id (8)
//   16  inserter's command (4)  20  deleter's command (4)
//   24  next version's page (4) 28  its slot (1)
//   29  the image: flags (1), column count (2), then what row_codec.h describes
#pragma once

#include <algorithm>
#include <bitset>
#include <cstdint>
#include <optional>

#include "base/bytes.h"
#include "storage/page.h"
#include "txn/commit_view.h"

namespace sw {

inline constexpr std::size_t kMaxSlots = std::size_t{1} << Tid::kSlotBits;
using SlotSet = std::bitset<kMaxSlots>;

// A view of one row version.
class Version {
 public:
  static constexpr std::size_t kInserterIdOffset = 0;
  static constexpr std::size_t kDeleterIdOffset = 8;
  static constexpr std::size_t kInserterCommandOffset = 16;
  static constexpr std::size_t kDeleterCommandOffset = 20;
  static constexpr std::size_t kNextPageOffset = 24;
  static constexpr std::size_t kNextSlotOffset = 28;
  static constexpr std::size_t kImageOffset = 29;

  // Of the image's first byte.
  static constexpr std::uint8_t kHasNulls = 1;
  static constexpr std::uint8_t kHasLargeValues = 2;
  // No index points at this version; it is reached from the root of its chain.
  static constexpr std::uint8_t kHeapOnly = 4;
  // The next version is heap-only.
  static constexpr std::uint8_t kHotUpdated = 8;
  // The deleter removed the row or changed its key, and so conflicts even with KEY SHARE.
  static constexpr std::uint8_t kKeyChanged = 16;

  explicit Version(Bytes bytes) : bytes_(bytes) {}

  // Not set in a version that its inserter has retracted.
  Stamp inserter() const { return stamp_at(kInserterIdOffset, kInserterCommandOffset); }
  Stamp deleter() const { return stamp_at(kDeleterIdOffset, kDeleterCommandOffset); }
  // Invalid unless the deleter made an update.
  Tid next() const {
    return {load<PageNo>(&bytes_[kNextPageOffset]), load<std::uint8_t>(&bytes_[kNextSlotOffset])};
  }
  bool has(std::uint8_t flag) const { return (bytes_[kImageOffset] & flag) != 0; }
  Bytes image() const { return bytes_.substr(kImageOffset); }
  Bytes bytes() const { return bytes_; }

 private:
  Stamp stamp_at(std::size_t id_offset, std::size_t command_offset) const {
    return {load<TxnId>(&bytes_[id_offset]), load<CommandId>(&bytes_[command_offset])};
  }

  Bytes bytes_;
};

// Where a version is, or else what stands in its place. Offsets below the page's header are states.
struct Slot {
  // Free for any new version.
  static constexpr std::uint16_t kUnused = 0;
  // A root whose versions are gone, but at which indexes may still point.
  static constexpr std::uint16_t kDead = 1;
  // A root whose chain now starts in the slot that `length` names.
  static constexpr std::uint16_t kRedirect = 2;

  std::uint16_t offset = kUnused;
  std::uint16_t length = 0;

  bool has_version() const { return offset > kRedirect; }
};

// A read-only view. A page of zeros reads as an empty one.
class HeapPage {
 public:
  static constexpr std::uint8_t kLayoutVersion = 1;
  static constexpr std::size_t kSlotCountOffset = kPageHeaderBytes;
  static constexpr std::size_t kVersionsStartOffset = kPageHeaderBytes + 2;
  static constexpr std::size_t kUnusedCountOffset = kPageHeaderBytes + 4;
  static constexpr std::size_t kObsoleteCountOffset = kPageHeaderBytes + 6;
  static constexpr std::size_t kSoleDeleterOffset = kPageHeaderBytes + 8;
  static constexpr std::size_t kSlotsOffset = kPageHeaderBytes + 12;
  // The room that a version takes beside its image.
  static constexpr std::size_t kOverheadBytes = Version::kImageOffset + sizeof(Slot);
  static constexpr std::size_t kCapacityBytes = kPageBytes - kSlotsOffset;
  static constexpr std::size_t kMaxImageBytes = kCapacityBytes - kOverheadBytes;

  explicit HeapPage(const char* data) : data_(data) {}

  SlotNo slot_count() const { return load<SlotNo>(data_ + kSlotCountOffset); }
  std::size_t unused_count() const { return load<std::uint16_t>(data_ + kUnusedCountOffset); }
  // Versions that have been given a deleter and not yet pruned.
  std::size_t obsolete_count() const { return load<std::uint16_t>(data_ + kObsoleteCountOffset); }
  // A hint that `txn` made all of those obsolete, so that pruning would gain it nothing.
  bool has_sole_deleter(TxnId txn) const {
    return load<std::uint32_t>(data_ + kSoleDeleterOffset) == static_cast<std::uint32_t>(raw(txn));
  }

  // Slots past the end read as unused.
  Slot slot(SlotNo number) const {
    return number < slot_count() ? load<Slot>(data_ + kSlotsOffset + number * sizeof(Slot))
                                 : Slot{};
  }
  // Requires: the slot has a version.
  Version version(SlotNo number) const {
    const auto where = load<Slot>(data_ + kSlotsOffset + number * sizeof(Slot));
    return Version({data_ + where.offset, where.length});
  }

  // Zero if no slot is left.
  std::size_t free_bytes() const {
    if (page_kind(data_) == PageKind::kUnused) return kCapacityBytes;
    if (slot_count() == kMaxSlots && unused_count() == 0) return 0;
    return load<std::uint16_t>(data_ + kVersionsStartOffset) - kSlotsOffset -
           slot_count() * sizeof(Slot);
  }
  // The first unused slot from `from` on, which may be past the end, or be kMaxSlots.
  SlotNo find_unused(SlotNo from = 0) const {
    if (unused_count() == 0) return std::max(from, slot_count());
    while (slot(from).offset != Slot::kUnused) ++from;
    return from;
  }

  // The first version of the chain whose root is `root`; nullopt if that is no live root.
  std::optional<SlotNo> chain_start(SlotNo root) const {
    const Slot where = slot(root);
    if (where.offset == Slot::kRedirect) return where.length;
    if (!where.has_version() || version(root).has(Version::kHeapOnly)) return std::nullopt;
    return root;
  }
  // The version that follows `number` in its chain, unless that was rolled back and pruned.
  std::optional<SlotNo> chain_next(SlotNo number) const {
    const Version current = version(number);
    if (!current.has(Version::kHotUpdated)) return std::nullopt;
    const SlotNo next = current.next().slot;
    if (!slot(next).has_version() || version(next).inserter() != current.deleter()) {
      return std::nullopt;
    }
    return next;
  }

 private:
  const char* data_;
};

}  // namespace sw
