#include "planner/cost/column_restriction.h"

#include <algorithm>
#include <cmath>

#include "planner/expr_analysis.h"
#include "types/array.h"
#include "types/builtin_types.h"

namespace sw {

namespace {

constexpr double kDefaultDistinctCount = 200;
constexpr double kDefaultNullFraction = 0.005;
constexpr double kDefaultOpenRange = 1.0 / 3;
constexpr double kDefaultClosedRange = 0.005;
constexpr double kDefaultListLength = 10;
// The elements of a longer list count as average values.
constexpr double kMaxWeighedListLength = 100;
// What a condition is assumed to keep, and to drop, of values that the statistics do not list.
constexpr double kUnseenFraction = 0.001;

double fraction_equal_to(const ColumnFacts& column, std::optional<Value> value) {
  if (value && value->is_null()) return 0;
  const ColumnStatistics* statistics = column.statistics.get();
  if (statistics == nullptr || column.is_unique) return 1 / column.distinct_count();
  double remaining = 1 - statistics->null_fraction;
  if (!value) return remaining / column.distinct_count();

  for (const ColumnStatistics::CommonValue& common : statistics->common_values) {
    if (column.type->compare(common.value.get(), *value) == 0) return common.fraction;
    remaining -= common.fraction;
  }
  const auto common_count = static_cast<double>(statistics->common_values.size());
  return std::max(remaining, 0.0) / std::max(column.distinct_count() - common_count, 1.0);
}

bool is_uniform(const ColumnFacts& column) {
  return column.is_unique || column.statistics == nullptr ||
         column.statistics->common_values.empty();
}

double fraction_in_list(const ColumnFacts& column, const ExprPtr& list, KnownValues& known) {
  const double length = estimate_list_length(list, known);
  const bool is_weighed = !is_uniform(column) && length <= kMaxWeighedListLength;
  const Value array = is_weighed ? known.peek(list).value_or(Value()) : Value();
  if (array.is_null()) return std::min(length * fraction_equal_to(column, std::nullopt), 1.0);

  Arena arena;
  double total = 0;
  for (const Value element : ArrayView(array).to_values(arena)) {
    total += fraction_equal_to(column, element);
  }
  return std::min(total, 1.0);
}

// How far `value` is from `low` to `high`; halfway if the type has no distances.
double position_between(const Type& type, Value low, Value value, Value high) {
  const bool is_float = type.oid() == type_oid::kFloat4 || type.oid() == type_oid::kFloat8;
  if (!is_float && !type.orders_as_integer()) return 0.5;
  const auto number = [&](Value of) {
    return is_float ? of.as_double() : static_cast<double>(of.as_int());
  };
  const double position = (number(value) - number(low)) / (number(high) - number(low));
  return std::isfinite(position) ? position : 0.5;
}

double histogram_fraction_below(const Type& type, const std::vector<OwnedValue>& histogram,
                                Value value) {
  if (histogram.empty()) return 0.5;
  const auto above = std::ranges::partition_point(
      histogram, [&](const OwnedValue& bound) { return type.compare(bound.get(), value) <= 0; });
  if (above == histogram.begin()) return 0;
  if (above == histogram.end()) return 1;
  const auto full_buckets = static_cast<double>(above - histogram.begin() - 1);
  const double part = position_between(type, (above - 1)->get(), value, above->get());
  return (full_buckets + part) / static_cast<double>(histogram.size() - 1);
}

double fraction_below(const ColumnFacts& column, Value value, bool inclusive) {
  const ColumnStatistics& statistics = *column.statistics;
  double below = 0;
  double remaining = 1 - statistics.null_fraction;
  for (const ColumnStatistics::CommonValue& common : statistics.common_values) {
    const int order = column.type->compare(common.value.get(), value);
    if (order < 0 || (order == 0 && inclusive)) below += common.fraction;
    remaining -= common.fraction;
  }
  return below + remaining * histogram_fraction_below(*column.type, statistics.histogram, value);
}

bool is_upper_bound(const ColumnRestriction::Bound& bound) {
  return bound.op == Comparison::kLess || bound.op == Comparison::kLessOrEqual;
}

double default_range_fraction(const std::vector<ColumnRestriction::Bound>& bounds) {
  const bool is_closed =
      std::ranges::any_of(bounds, is_upper_bound) && !std::ranges::all_of(bounds, is_upper_bound);
  return is_closed ? kDefaultClosedRange : kDefaultOpenRange;
}

}  // namespace

double ColumnFacts::distinct_count() const {
  const double rows = std::max(table_rows, 1.0);
  if (is_unique) return rows;
  if (statistics == nullptr || statistics->distinct == 0) {
    return std::min(kDefaultDistinctCount, rows);
  }
  const double distinct = statistics->distinct;
  return std::max(distinct < 0 ? -distinct * rows : distinct, 1.0);
}

double ColumnFacts::null_fraction() const {
  return statistics == nullptr ? kDefaultNullFraction : statistics->null_fraction;
}

double ColumnRestriction::selectivity(KnownValues& known) const {
  if (bounds.front().is_list) return fraction_in_list(column, bounds.front().value, known);
  if (bounds.front().op == Comparison::kEqual) {
    return fraction_equal_to(column, known.peek(bounds.front().value));
  }
  if (column.statistics == nullptr) return default_range_fraction(bounds);

  double low = 0;
  double high = 1 - column.null_fraction();
  for (const Bound& bound : bounds) {
    const std::optional<Value> value = known.peek(bound.value);
    if (!value) return default_range_fraction(bounds);
    if (value->is_null()) return 0;
    if (is_upper_bound(bound)) {
      high = std::min(high, fraction_below(column, *value, bound.op == Comparison::kLessOrEqual));
    } else {
      low = std::max(low, fraction_below(column, *value, bound.op == Comparison::kGreater));
    }
  }
  return std::max(high - low, 0.0);
}

bool ColumnRestriction::depends_on_parameters() const {
  const Bound& first = bounds.front();
  const bool has_fixed_count = !first.is_list || first.value->as<ArrayNode>() != nullptr;
  if (first.op == Comparison::kEqual ? is_uniform(column) && has_fixed_count
                                     : column.statistics == nullptr) {
    return false;
  }
  return std::ranges::any_of(bounds,
                             [](const Bound& bound) { return has_parameter(*bound.value); });
}

std::optional<double> sample_selectivity(const ColumnFacts& column, const ExprPtr& condition,
                                         KnownValues& known) {
  if (column.statistics == nullptr || !known.can_evaluate(*condition)) return std::nullopt;
  const ColumnStatistics& statistics = *column.statistics;
  const CompiledExpr compiled(condition, [](ColumnId) { return std::size_t{0}; });
  bool has_failed = false;
  const auto keeps = [&](Value value) {
    if (has_failed) return false;
    const std::optional<Value> verdict = known.evaluate(compiled, {&value, 1});
    has_failed = !verdict;
    return verdict && verdict->is_true();
  };

  double kept = keeps(Value()) ? statistics.null_fraction : 0;
  double unlisted = 1 - statistics.null_fraction;
  for (const ColumnStatistics::CommonValue& common : statistics.common_values) {
    if (keeps(common.value.get())) kept += common.fraction;
    unlisted -= common.fraction;
  }
  if (statistics.histogram.empty()) {
    return has_failed || unlisted > kUnseenFraction ? std::nullopt : std::optional(kept);
  }
  const auto hits = std::ranges::count_if(statistics.histogram, keeps, &OwnedValue::get);
  if (has_failed) return std::nullopt;
  const double share = static_cast<double>(hits) / static_cast<double>(statistics.histogram.size());
  return kept + unlisted * std::clamp(share, kUnseenFraction, 1 - kUnseenFraction);
}

double estimate_list_length(const ExprPtr& array, KnownValues& known) {
  if (array->as<ArrayNode>() != nullptr) return static_cast<double>(array->args.size());
  const Value value = known.peek(array).value_or(Value());
  return value.is_null() ? kDefaultListLength : static_cast<double>(ArrayView(value).size());
}

}  // namespace sw
