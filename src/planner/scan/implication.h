// Proves that a query's conditions imply a partial index's predicate. Sound, but not complete.
#pragma once

#include "planner/expr_analysis.h"

namespace sw {

// Whether `goal` is true of every row that satisfies all of `known`.
bool implies(const Conjuncts& known, const ExprPtr& goal);

}  // namespace sw
