// Lets a B-tree scan start exactly at a row comparison's bound, as paging by key needs.
//
// (a, b) > (x, y) is bound as a >= x AND (a > x OR b > y). Searching for a >= x would read every
// entry with a = x, so the scan is split into a = x AND b > y, followed by a > x.
#pragma once

#include <vector>

#include "planner/scan/index_match.h"

namespace sw {

// The searches, in the index's forward order. Empty if there is no such comparison.
std::vector<plan::IndexConditions> split_at_row_comparison(const IndexUse& use,
                                                           const TableSource& table);

}  // namespace sw
