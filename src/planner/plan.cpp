#include "planner/plan.h"

#include <algorithm>

#include "table/table.h"

namespace sw {

namespace {

// Planning again costs about as much as reading this many rows, so smaller errors are ignored.
constexpr double kNegligibleRows = 200;
constexpr double kToleratedFactor = 5;

bool is_still_true(const Plan::ValueAssumption& assumption, Row parameters) {
  const ColumnRestriction& restriction = assumption.restriction;
  const double rows = restriction.column.table_rows;
  const double planned = assumption.selectivity * rows + kNegligibleRows;
  const double actual = restriction.selectivity(parameters) * rows + kNegligibleRows;
  return std::max(planned, actual) <= kToleratedFactor * std::min(planned, actual);
}

}  // namespace

bool Plan::suits(Row parameters) const {
  for (const SizeAssumption& size : sizes) {
    if (size.table->page_count() > size.max_pages) return false;
  }
  return std::ranges::all_of(values, [&](const ValueAssumption& assumption) {
    return is_still_true(assumption, parameters);
  });
}

}  // namespace sw
