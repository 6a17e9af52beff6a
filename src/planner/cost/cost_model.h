// What the steps of a plan cost, in units of one page read in order. The scale is PostgreSQL's,
// because postgres_fdw compares our estimates with its own.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace sw::cost {

inline constexpr double kSequentialPage = 1;
inline constexpr double kRandomPage = 1.1;
inline constexpr double kRow = 0.01;
inline constexpr double kIndexEntry = 0.005;
inline constexpr double kIndexDescent = 0.3;
// Finding a row by its TID, on another page than the last one.
inline constexpr double kScatteredFetch = 0.1;
// The same when the TIDs come in order, marking it in a bitmap included.
inline constexpr double kOrderedFetch = 0.04;
inline constexpr double kBitmapSetup = 5;
inline constexpr double kOperator = 0.0025;
inline constexpr double kSubquery = 1;
inline constexpr double kHashInsert = 0.025;
inline constexpr double kHashProbe = 0.01;
// Added to an operator that an enable_* setting has turned off, so that it is the last resort.
inline constexpr double kDisabled = 1e10;

// A hash table may take this many times work_mem before it spills, as in PostgreSQL by default.
inline constexpr std::size_t kHashMemMultiplier = 2;

inline double penalty_unless(bool enabled) { return enabled ? 0 : kDisabled; }

// Estimates are whole, at least one, and far from overflowing.
inline double clamp_rows(double rows) { return std::clamp(std::round(rows), 1.0, 1e30); }

}  // namespace sw::cost
