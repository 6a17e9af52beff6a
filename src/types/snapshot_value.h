// A value of pg_snapshot or txid_snapshot. Stored form: the two bounds and the ids, as varints.
#pragma once

#include <cstdint>
#include <vector>

#include "types/value.h"

namespace sw {

struct SnapshotValue {
  // Every transaction below `xmin` had ended, and none from `xmax` on.
  std::uint64_t xmin = 0;
  std::uint64_t xmax = 0;
  // Those between that had not, ascending.
  std::vector<std::uint64_t> running;

  static SnapshotValue from_value(Value value);
  Value to_value(Arena& arena) const;
};

}  // namespace sw
