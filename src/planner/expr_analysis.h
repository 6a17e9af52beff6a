// Questions that the planner asks of expressions, and the rewrites that it makes.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "expr/function.h"
#include "planner/plan_node.h"

namespace sw {

// Conditions that must all hold.
using Conjuncts = std::vector<ExprPtr>;
using ColumnPredicate = FunctionRef<bool(ColumnId)>;

void for_each_column(const Expr& expr, FunctionRef<void(ColumnId)> visit);
bool reads_any(const Expr& expr, ColumnPredicate is_wanted);
bool reads_table(const Expr& expr, const TableSource& table);
bool is_volatile(const Expr& expr);
bool has_subquery(const Expr& expr);
bool has_parameter(const Expr& expr);
// Whether the condition cannot be true when all of these columns are NULL.
bool rejects_nulls(const Expr& condition, ColumnPredicate is_null);

// The id, if the expression is just a column.
std::optional<ColumnId> column_id_of(const ExprPtr& expr);
ExprPtr reference_to(const ComputedColumn& column);

// Folds constants, and leaves out what is plainly true. `condition` may be null.
Conjuncts simplify_condition(const ExprPtr& condition, const Interrupt* interrupt = nullptr);
// Null if there are none. Those that run a subquery go last.
ExprPtr combine(Conjuncts conjuncts);
Conjuncts clauses_of(const plan::IndexConditions& conditions);
// Replaces each of these columns with its definition.
ExprPtr substitute(const ExprPtr& expr, std::span<const ComputedColumn> definitions);
// Turns an expression that the table stores into one over this scan's columns.
ExprPtr over_scan(const ExprPtr& stored, const TableSource& table);

// `left op right`, where the operator agrees with the operands' order.
struct BinaryComparison {
  Comparison op = Comparison::kNone;
  ExprPtr left;
  ExprPtr right;

  BinaryComparison commuted() const { return {commute(op), right, left}; }
};

std::optional<BinaryComparison> as_comparison(const Expr& expr);
// Whether it is `args[0] = ANY (args[1])`, as an IN list is.
bool is_membership_test(const Expr& expr);
// The sides of an equality, if one reads inner columns but no outer one, and the other the reverse.
std::optional<plan::EqualPair> as_equal_pair(const ExprPtr& clause, ColumnPredicate is_outer,
                                             ColumnPredicate is_inner);

}  // namespace sw
