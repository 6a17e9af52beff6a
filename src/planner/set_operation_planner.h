// Plans UNION, INTERSECT and EXCEPT, and the UNION of a recursive WITH query.
#pragma once

#include "planner/planning.h"

namespace sw {

// The rows that satisfy `conjuncts`.
PlanPtr plan_set_operation(Planning& planning, const SetOperationSource& operation,
                           const Conjuncts& conjuncts);

// `query` is the body of WITH query number `cte`.
PlannedQuery plan_recursive_union(Planning& planning, const Query& query, std::uint32_t cte);

}  // namespace sw
