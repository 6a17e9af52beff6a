// The identifiers that every layer shares. Each is a distinct type, so one cannot stand in for
// another by accident.
#pragma once

#include <compare>
#include <cstdint>

namespace sw {

// A position in the write-ahead log, in bytes since the database was created.
enum class Lsn : std::uint64_t { kNone = 0 };

// A top-level transaction that has written something. Ids only rise, and never wrap.
enum class TxnId : std::uint64_t { kNone = 0 };

// A paged file of a table or an index. Never reused.
enum class FileId : std::uint64_t { kNone = 0 };

// A catalog object's number, as clients see it.
using Oid = std::uint32_t;
using PageNo = std::uint32_t;
using SlotNo = std::uint16_t;
// A column's position in its table, from zero. A dropped column keeps its position.
using ColumnNo = std::uint16_t;
// Counts the writing statements of one transaction.
using CommandId = std::uint32_t;

inline constexpr PageNo kNoPage = UINT32_MAX;

constexpr std::uint64_t raw(Lsn lsn) { return static_cast<std::uint64_t>(lsn); }
constexpr std::uint64_t raw(TxnId id) { return static_cast<std::uint64_t>(id); }
constexpr std::uint64_t raw(FileId id) { return static_cast<std::uint64_t>(id); }

struct PageId {
  FileId file = FileId::kNone;
  PageNo page = kNoPage;

  auto operator<=>(const PageId&) const = default;
};

// The address of a row version in its heap. Slots count from zero.
struct Tid {
  // A heap page has at most 2^kSlotBits slots, which keeps packed TIDs dense.
  static constexpr int kSlotBits = 8;

  PageNo page = kNoPage;
  SlotNo slot = 0;

  // A 40-bit number that orders as the TID does.
  constexpr std::uint64_t pack() const { return (std::uint64_t{page} << kSlotBits) | slot; }
  static constexpr Tid unpack(std::uint64_t packed) {
    return {static_cast<PageNo>(packed >> kSlotBits),
            static_cast<SlotNo>(packed & ((1U << kSlotBits) - 1))};
  }

  constexpr bool is_valid() const { return page != kNoPage; }
  auto operator<=>(const Tid&) const = default;
};

}  // namespace sw
