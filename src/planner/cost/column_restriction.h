// The fraction of a table's rows that comparisons on one column keep. Immutable, and holds its
// statistics, so that a cached plan can ask again with other parameters.
#pragma once

#include <optional>
#include <vector>

#include "catalog/entries/statistics_entry.h"
#include "expr/function.h"
#include "planner/cost/known_values.h"

namespace sw {

// What is known of a table's column.
struct ColumnFacts {
  const Type* type = nullptr;
  // Null if the column has not been analyzed.
  std::shared_ptr<const ColumnStatistics> statistics;
  double table_rows = 0;
  bool is_unique = false;
  bool is_indexed = false;

  double distinct_count() const;
  double null_fraction() const;
};

struct ColumnRestriction {
  struct Bound {
    Comparison op = Comparison::kEqual;
    ExprPtr value;
    // The value is an array, any element of which the column may equal.
    bool is_list = false;
  };

  double selectivity(KnownValues& known) const;
  // Whether other parameters could give a very different answer.
  bool depends_on_parameters() const;

  ColumnFacts column;
  // One equality, or any number of inequalities.
  std::vector<Bound> bounds;
};

// The fraction that a condition on this column alone keeps, found by trying it on the values that
// the statistics list. Nullopt if they cannot tell.
std::optional<double> sample_selectivity(const ColumnFacts& column, const ExprPtr& condition,
                                         KnownValues& known);

// The number of elements that an array expression has, or a guess.
double estimate_list_length(const ExprPtr& array, KnownValues& known);

}  // namespace sw
