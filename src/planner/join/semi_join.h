// Recognizes the conditions EXISTS, NOT EXISTS and IN that can run as joins.
#pragma once

#include <optional>

#include "planner/planning.h"

namespace sw {

struct SemiJoin {
  // kSemi or kAnti.
  plan::JoinKind kind = plan::JoinKind::kSemi;
  FromItemPtr item;
  // Over the item's columns and the outer query's.
  Conjuncts conditions;
};

std::optional<SemiJoin> as_semi_join(const Planning& planning, const Expr& condition);

}  // namespace sw
