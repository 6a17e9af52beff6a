// The ways to join two plans, with their costs.
#pragma once

#include "planner/planning.h"

namespace sw {

struct JoinRequest {
  plan::JoinKind kind = plan::JoinKind::kInner;
  PlanPtr outer;
  PlanPtr inner;
  Conjuncts conditions;
  // The estimate for the result, which does not depend on the method.
  double rows = 0;
};

inline bool stops_at_first_match(plan::JoinKind kind) {
  return kind == plan::JoinKind::kSemi || kind == plan::JoinKind::kAnti;
}

double estimate_join_rows(Planning& planning, const JoinRequest& join);

// Runs the inner plan for each outer row, and keeps the outer order.
PlanPtr nested_loop(Planning& planning, const JoinRequest& join);

// Stores whichever side is cheaper. Null if no condition equates the sides, except for a full
// join, which has no other method.
PlanPtr hash_join(Planning& planning, const JoinRequest& join, ColumnPredicate is_outer,
                  ColumnPredicate is_inner);

}  // namespace sw
