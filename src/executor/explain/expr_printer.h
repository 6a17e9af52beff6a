// Spells a plan's expressions for EXPLAIN. A computed column is shown as what it is computed from.
#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "expr/eval_context.h"
#include "planner/plan.h"

namespace sw {

class ExprPrinter {
 public:
  ExprPrinter(const Plan& plan, const EvalContext& context);

  // Columns of `scanned`, which may be null, go without their table's name.
  std::string print(const ExprPtr& expr, const TableSource* scanned = nullptr) const;
  // "a" and "b DESC".
  std::vector<std::string> print(std::span<const SortKey> keys, bool with_directions = true) const;
  std::string column_name(ColumnId id) const;

 private:
  void learn(const PlanNode& node);
  std::string spell(const ExprPtr& expr, const TableSource* scanned) const;
  std::string spell_column(ColumnId id, const TableSource* scanned) const;
  std::string call_text(const Function& function, std::span<const ExprPtr> args) const;
  std::string parameter_text(const Expr& parameter) const;
  std::string subquery_text(const Expr& call) const;

  const Plan& plan_;
  const EvalContext& context_;
  std::unordered_map<ColumnId, ExprPtr> definitions_;
  std::unordered_map<ColumnId, const AggregateCall*> aggregates_;
  std::unordered_map<ColumnId, const WindowCall*> window_calls_;
  // With only one, no column needs its table's name.
  int leaf_count_ = 0;
  // The columns whose definitions are being printed. A subquery's parameter may have the number of
  // the very column that it is given, and must then go by its name.
  mutable std::unordered_set<ColumnId> being_defined_;
  // Of the definitions that the expression being printed has asked for.
  mutable int expansion_count_ = 0;
};

// "InitPlan 1" for a subquery that runs once, and "SubPlan 1" for any other.
std::string subquery_label(const Plan& plan, std::uint32_t index);

}  // namespace sw
