// Plans a query's windows, each over a sort of its own.
#pragma once

#include <vector>

#include "planner/planning.h"

namespace sw {

// A target that is written like a volatile key of a window is changed to read that key's value.
// Requires: the targets have been folded.
PlanPtr add_windows(Planning& planning, PlanPtr rows, std::vector<Window> windows,
                    std::vector<ComputedColumn>& targets);

}  // namespace sw
