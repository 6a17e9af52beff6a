// What the parts of a sort hand to one another. Records order by key, then by ordinal.
#pragma once

#include <compare>
#include <cstdint>
#include <string>

#include "base/bytes.h"

namespace sw::sorting {

inline constexpr int kOrdinalBits = 40;

struct Record {
  Bytes key;
  std::uint64_t ordinal = 0;
  Bytes payload;
};

// A sort of index entries has no payloads, and spends no byte on them.
enum class Payloads { kAbsent, kPresent };

// A place in the order of records.
struct Boundary {
  std::string key;
  std::uint64_t ordinal = 0;

  bool is_after(const Record& record) const {
    const int order = record.key.compare(key);
    return order != 0 ? order < 0 : record.ordinal < ordinal;
  }
  auto operator<=>(const Boundary&) const = default;
};

}  // namespace sw::sorting
