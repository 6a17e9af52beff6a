// The fraction of a table's rows that comparisons on one column keep. Immutable, and holds its
// statistics, so that a cached plan can ask again with other parameters.
#pragma once

#include <optional>
#include <vector>

#include "catalog/entries/statistics_entry.h"
#include "expr/function.h"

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
  };

  double selectivity(Row parameters) const;
  // Whether other parameters could give a very different answer.
  bool depends_on_parameters() const;

  ColumnFacts column;
  // One equality, or any number of inequalities.
  std::vector<Bound> bounds;
};

// The value of a constant or of a parameter that is given.
std::optional<Value> peek_value(const ExprPtr& expr, Row parameters);

}  // namespace sw
