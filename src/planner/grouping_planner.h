// Plans aggregates, GROUP BY and DISTINCT.
#pragma once

#include "planner/join/join_search.h"

namespace sw {

// The groups of the rows that `search` finds, which are those that satisfy `where`.
PlanPtr plan_grouping(Planning& planning, const Query& query, const Conjuncts& where,
                      JoinSearch& search);

// One row for each combination of the keys' values, which defines just the keys.
PlanPtr plan_distinct(Planning& planning, PlanPtr input, const std::vector<ComputedColumn>& keys);

}  // namespace sw
