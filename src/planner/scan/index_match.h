// What one index can do for a scan: which conditions it can check, and which order it can give.
#pragma once

#include <optional>
#include <span>

#include "planner/expr_analysis.h"

namespace sw {

struct IndexUse {
  enum class Direction : std::uint8_t { kForward, kBackward };

  // Nullopt if the index cannot return rows in this order.
  std::optional<Direction> direction_for(std::span<const SortKey> order) const;
  // Nullopt unless the order is one of distances, which the index can give.
  std::optional<plan::NearestFirst> nearest_for(std::span<const SortKey> order,
                                                const TableSource& table) const;
  // Whether the key column has one value throughout the scan.
  bool is_fixed(std::size_t column) const;
  bool finds_at_most_one_row() const;
  // The conditions that narrow the part of the index that is read, and do not just filter it.
  Conjuncts bounding_clauses() const;
  // What every entry that is found satisfies: the conditions, and the predicate.
  Conjuncts checked_clauses() const;
  // False if the access method cannot read an index without a condition, and there is none.
  bool can_search() const;

  IndexPtr index;
  // Over the scan's columns.
  std::vector<ExprPtr> keys;
  plan::IndexConditions conditions;
  // The terms of a partial index's predicate.
  Conjuncts predicate;
  // What is left to check on each row.
  Conjuncts remaining;
};

// Columns of other tables count as constants. Nullopt if the index may lack rows that are wanted.
std::optional<IndexUse> match_index(const IndexPtr& index, const TableSource& table,
                                    const Conjuncts& conjuncts);

// Nullopt unless the index can check the clause on that key column.
std::optional<plan::IndexCondition> match_condition(const IndexUse& use, std::size_t column,
                                                    const ExprPtr& clause,
                                                    const TableSource& table);

// Whether `expr` has one value throughout a scan of `table`.
bool is_constant_for_scan(const Expr& expr, const TableSource& table);

}  // namespace sw
