// What BRIN knows of one range of heap pages, and how that is kept as keys of the tree:
//
//   4 bytes  the range's number plus one, high byte first
//   1 byte   the column times four, plus a Fact
//   bytes    for a bound, the value's key, cut at kMaxBoundBytes; inverted for a minimum
//
// A wider bound therefore always sorts after a narrower one. It is inserted before the narrower one
// is removed, so a forward scan meets at least one of the two, and so does recovery.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/function_ref.h"
#include "index/column_condition.h"
#include "index/index_shape.h"

namespace sw::brin {

using RangeNo = std::uint32_t;

inline constexpr std::size_t kMaxBoundBytes = 128;
// The tree wants a TID with each key.
inline constexpr Tid kNoRow{0, 0};

// What all keys of a range start with.
std::string range_prefix(RangeNo range);
RangeNo range_of_key(Bytes key);

// One key, before those of all ranges, records the size that the ranges were given.
inline constexpr Bytes kRangeSizePrefix("\0\0\0\0", 4);
std::string range_size_key(PageNo pages_per_range);
PageNo range_size_of_key(Bytes key);

class Summary {
 public:
  explicit Summary(const IndexShape& shape);

  void clear();
  // Returns whether that widened it.
  bool add_row(Row values);
  // Takes in one of the range's keys.
  void add_key(Bytes key);
  void for_each_key(RangeNo range, FunctionRef<void(Bytes key)> visit) const;

  // False only if no row that it covers can satisfy the conditions, one for each column.
  bool may_match(std::span<const ColumnCondition> conditions) const;

 private:
  struct Column {
    KeyColumn key;
    bool has_null = false;
    // Empty if there is no value but NULL.
    std::string min;
    std::string max;
    // Spares encoding an integer that lies between two seen before.
    std::int64_t min_integer = INT64_MAX;
    std::int64_t max_integer = INT64_MIN;

    bool lower_min(Bytes bound);
    bool raise_max(Bytes bound);
    bool may_match(const ColumnCondition& condition) const;
  };

  std::vector<Column> columns_;
  std::string scratch_;
};

}  // namespace sw::brin
