#include "binder/expr/sameness.h"

#include <algorithm>

#include "expr/fold.h"

namespace sw {
namespace {

// Two volatile expressions may be spelled alike, and yet each has its own value.
bool same_value(const ExprPtr& left, const ExprPtr& right) {
  if (left == nullptr || right == nullptr) return left == right;
  return are_equal(*left, *right) && volatility_of(*left) != Volatility::kVolatile;
}

bool same_sort_key(const SortKey& left, const SortKey& right) {
  return left.descending == right.descending && left.nulls_first == right.nulls_first &&
         same_value(left.value, right.value);
}

bool same_frame_bound(const WindowFrame::Bound& left, const WindowFrame::Bound& right) {
  return left.kind == right.kind && same_value(left.offset, right.offset);
}

}  // namespace

bool are_same(const AggregateCall& left, const AggregateCall& right) {
  return left.function == right.function && left.distinct == right.distinct &&
         std::ranges::equal(left.args, right.args, same_value) &&
         std::ranges::equal(left.order_by, right.order_by, same_sort_key) &&
         same_value(left.filter, right.filter);
}

bool are_same(const WindowCall& left, const WindowCall& right) {
  return left.function == right.function && std::ranges::equal(left.args, right.args, same_value) &&
         same_value(left.filter, right.filter);
}

bool are_same(const Window& left, const Window& right) {
  return std::ranges::equal(left.partition_by, right.partition_by, same_value) &&
         std::ranges::equal(left.order_by, right.order_by, same_sort_key) &&
         left.frame.unit == right.frame.unit && left.frame.exclusion == right.frame.exclusion &&
         same_frame_bound(left.frame.start, right.frame.start) &&
         same_frame_bound(left.frame.end, right.frame.end);
}

}  // namespace sw
