// Expressions for the ends of ranges that the planner derives. SQL cannot call their functions.
#pragma once

#include "expr/expr.h"

namespace sw {

// The end of a range that has none. It is not UTF-8, so it must not be shown.
inline constexpr Bytes kAboveAllText = "\xFF";

// Every text that matches the LIKE pattern is at least the first, and less than the second.
ExprPtr make_prefix_start(const ExprPtr& pattern);
ExprPtr make_prefix_end(const ExprPtr& pattern);

// For a timestamptz. In the session's zone, no local time before the first reads as that moment or
// a later one, and none after the second as that moment or an earlier one. The two differ only
// near a change of the clocks.
ExprPtr make_earliest_local(const ExprPtr& moment);
ExprPtr make_latest_local(const ExprPtr& moment);

}  // namespace sw
