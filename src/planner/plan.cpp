#include "planner/plan.h"

#include <algorithm>

#include "table/table.h"

namespace sw {

namespace {

// Planning again costs about as much as reading this many rows, so smaller errors are ignored.
constexpr double kNegligibleRows = 200;
constexpr double kToleratedFactor = 5;

bool are_similar(double rows, double other_rows) {
  const auto [fewer, more] = std::minmax(rows, other_rows);
  return more + kNegligibleRows <= kToleratedFactor * (fewer + kNegligibleRows);
}

}  // namespace

bool Plan::suits(KnownValues& known) const {
  for (const auto& [table, max_pages] : sizes) {
    if (table->page_count() > max_pages) return false;
  }
  for (const auto& [restriction, selectivity] : values) {
    const double rows = restriction.column.table_rows;
    if (!are_similar(selectivity * rows, restriction.selectivity(known) * rows)) return false;
  }
  return std::ranges::all_of(counts, [&](const CountAssumption& count) {
    const Value given = known.peek(count.parameter).value_or(Value());
    return given.is_null() || are_similar(count.rows, static_cast<double>(given.as_int()));
  });
}

}  // namespace sw
