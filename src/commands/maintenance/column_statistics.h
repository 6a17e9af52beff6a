// Estimating a column's distribution from a sample of its values.
#pragma once

#include "catalog/entries/statistics_entry.h"

namespace sw {

// Longer values count towards the width and as distinct, but are neither compared nor kept.
inline constexpr std::size_t kMaxSampledValueBytes = 1024;

struct SampledValue {
  // Without its bytes if it is too long.
  Value value;
  std::size_t size_bytes = 0;
};

// The most common values, and the most buckets, that are kept unless a column asks otherwise.
inline constexpr std::size_t kDefaultStatisticsTarget = 100;

// `sample` is in the order of the table, and is not empty.
ColumnStatistics compute_statistics(const Type& type, std::span<const SampledValue> sample,
                                    double table_rows,
                                    std::size_t target = kDefaultStatisticsTarget);

}  // namespace sw
