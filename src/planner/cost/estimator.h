// Estimates sizes and selectivities for one statement, and notes in the plan what they assume.
#pragma once

#include <span>
#include <unordered_map>

#include "planner/expr_analysis.h"
#include "planner/plan.h"

namespace sw {

class CatalogSnapshot;

struct TableSize {
  double pages = 0;
  double rows = 0;
};

class Estimator {
 public:
  Estimator(const CatalogSnapshot& catalog, KnownValues& known, Plan& plan)
      : catalog_(catalog), known_(known), plan_(plan) {}

  // The first call for a table also learns what is known of its columns.
  TableSize size_of(const TableSource& table);
  // Null unless the expression is a column of such a table.
  const ColumnFacts* facts_of(const ExprPtr& expr) const;
  // Those that are plain copies get the facts of their originals.
  void learn_copies(std::span<const ComputedColumn> columns);

  // The fraction of rows that satisfy all. With `scanned`, other tables' columns count as constant.
  double selectivity(std::span<const ExprPtr> conjuncts, const TableSource* scanned = nullptr);
  double group_count(std::span<const ExprPtr> keys, double input_rows) const;
  // The value of LIMIT or OFFSET if it is known, and otherwise the guess.
  double row_count(const ExprPtr& count, double guess);
  // The rows that a function in FROM gives.
  double function_rows(const Expr& call) const;
  double list_length(const ExprPtr& array) const { return estimate_list_length(array, known_); }
  int width_of(const ExprPtr& expr) const;

 private:
  void learn_columns(const TableSource& table, const StatisticsPtr& statistics, double rows);
  // Puts a column with known facts on the left, if that leaves a constant on the right.
  std::optional<BinaryComparison> as_restriction(const Expr& clause,
                                                 const TableSource* scanned) const;
  double restriction_selectivity(ColumnRestriction restriction);
  double clause_selectivity(const ExprPtr& clause, const TableSource* scanned);
  std::optional<double> sampled_selectivity(const ExprPtr& clause);
  double equality_selectivity(const ExprPtr& left, const ExprPtr& right) const;

  const CatalogSnapshot& catalog_;
  KnownValues& known_;
  Plan& plan_;
  // By the id of the first column.
  std::unordered_map<ColumnId, TableSize> tables_;
  std::unordered_map<ColumnId, ColumnFacts> columns_;
  // By clause, since a join search asks about each many times.
  std::unordered_map<ExprPtr, std::optional<double>> samples_;
};

// The cost of evaluating it once; none for a null pointer.
double evaluation_cost(const ExprPtr& expr);

}  // namespace sw
