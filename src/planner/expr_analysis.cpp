#include "planner/expr_analysis.h"

#include <algorithm>

#include "base/stack_depth.h"
#include "expr/cast.h"
#include "expr/fold.h"

namespace sw {

namespace {

// Whether the value is NULL whenever all of these columns are.
bool propagates_null(const Expr& expr, ColumnPredicate is_null) {
  check_stack_depth();
  if (const auto* column = expr.as<ColumnNode>()) return is_null(column->id);
  if (expr.as<CastNode>() != nullptr) return propagates_null(*expr.args[0], is_null);
  const auto* call = expr.as<CallNode>();
  if (call == nullptr || !call->function->is_strict) return false;
  return std::ranges::any_of(expr.args,
                             [&](const ExprPtr& arg) { return propagates_null(*arg, is_null); });
}

template <typename Kind>
bool has_node(const Expr& expr) {
  bool found = false;
  walk(expr, [&](const Expr& node) { found = found || node.as<Kind>() != nullptr; });
  return found;
}

}  // namespace

void for_each_column(const Expr& expr, FunctionRef<void(ColumnId)> visit) {
  walk(expr, [&](const Expr& node) {
    if (const auto* column = node.as<ColumnNode>()) visit(column->id);
  });
}

bool reads_any(const Expr& expr, ColumnPredicate is_wanted) {
  bool found = false;
  for_each_column(expr, [&](ColumnId id) { found = found || is_wanted(id); });
  return found;
}

bool reads_table(const Expr& expr, const TableSource& table) {
  return reads_any(expr, [&](ColumnId id) { return table.defines(id); });
}

bool is_volatile(const Expr& expr) { return volatility_of(expr) == Volatility::kVolatile; }

bool has_subquery(const Expr& expr) { return has_node<SubqueryNode>(expr); }

bool has_parameter(const Expr& expr) { return has_node<ParameterNode>(expr); }

bool rejects_nulls(const Expr& condition, ColumnPredicate is_null) {
  check_stack_depth();
  if (const auto* logic = condition.as<LogicNode>()) {
    const auto rejects = [&](const ExprPtr& term) { return rejects_nulls(*term, is_null); };
    if (logic->op == LogicNode::Op::kAnd) return std::ranges::any_of(condition.args, rejects);
    if (logic->op == LogicNode::Op::kOr) return std::ranges::all_of(condition.args, rejects);
    return propagates_null(*condition.args[0], is_null);
  }
  if (const auto* test = condition.as<NullTestNode>()) {
    return test->negated && propagates_null(*condition.args[0], is_null);
  }
  if (is_membership_test(condition)) return propagates_null(*condition.args[0], is_null);
  return propagates_null(condition, is_null);
}

std::optional<ColumnId> column_id_of(const ExprPtr& expr) {
  const auto* column = strip_relabels(expr)->as<ColumnNode>();
  if (column == nullptr) return std::nullopt;
  return column->id;
}

ExprPtr reference_to(const ComputedColumn& column) {
  return make_column(column.value->type, column.id);
}

Conjuncts simplify_condition(const ExprPtr& condition, const Interrupt* interrupt) {
  if (condition == nullptr) return {};
  Conjuncts conjuncts = split_conjuncts(fold_constants(condition, interrupt));
  std::erase_if(conjuncts, [](const ExprPtr& conjunct) {
    const auto* constant = conjunct->as<ConstantNode>();
    return constant != nullptr && constant->value.get().is_true();
  });
  return conjuncts;
}

ExprPtr combine(Conjuncts conjuncts) {
  if (conjuncts.empty()) return nullptr;
  std::ranges::stable_partition(conjuncts,
                                [](const ExprPtr& conjunct) { return !has_subquery(*conjunct); });
  return make_and(std::move(conjuncts));
}

Conjuncts clauses_of(const plan::IndexConditions& conditions) {
  Conjuncts clauses;
  for (const plan::IndexCondition& condition : conditions) clauses.push_back(condition.clause);
  return clauses;
}

ExprPtr substitute(const ExprPtr& expr, std::span<const ComputedColumn> definitions) {
  return rewrite(expr, [&](const Expr& node) -> ExprPtr {
    const auto* column = node.as<ColumnNode>();
    if (column == nullptr) return nullptr;
    const auto found = std::ranges::find(definitions, column->id, &ComputedColumn::id);
    return found == definitions.end() ? nullptr : found->value;
  });
}

ExprPtr over_scan(const ExprPtr& stored, const TableSource& table) {
  return rewrite(stored, [&](const Expr& node) -> ExprPtr {
    const auto* column = node.as<ColumnNode>();
    return column == nullptr ? nullptr : make_column(node.type, table.first_id + column->id);
  });
}

std::optional<BinaryComparison> as_comparison(const Expr& expr) {
  const auto* call = expr.as<CallNode>();
  if (call == nullptr || call->function->comparison == Comparison::kNone) return std::nullopt;
  return BinaryComparison{call->function->comparison, expr.args[0], expr.args[1]};
}

bool is_membership_test(const Expr& expr) {
  const auto* quantified = expr.as<QuantifiedNode>();
  return quantified != nullptr && !quantified->all &&
         quantified->op->comparison == Comparison::kEqual;
}

std::optional<plan::EqualPair> as_equal_pair(const ExprPtr& clause, ColumnPredicate is_outer,
                                             ColumnPredicate is_inner) {
  const std::optional<BinaryComparison> comparison = as_comparison(*clause);
  if (!comparison || comparison->op != Comparison::kEqual || is_volatile(*clause)) {
    return std::nullopt;
  }
  for (const auto& [op, left, right] : {*comparison, comparison->commuted()}) {
    const bool left_is_outer = reads_any(*left, is_outer) && !reads_any(*left, is_inner);
    const bool right_is_inner = reads_any(*right, is_inner) && !reads_any(*right, is_outer);
    if (left_is_outer && right_is_inner) return plan::EqualPair{left, right, clause};
  }
  return std::nullopt;
}

}  // namespace sw
