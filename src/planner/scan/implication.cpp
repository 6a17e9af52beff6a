#include "planner/scan/implication.h"

#include <algorithm>

#include "expr/cast.h"
#include "types/array.h"

namespace sw {

namespace {

// `subject op value`, for any one of `values`.
struct ConstantTest {
  ExprPtr subject;
  Comparison op = Comparison::kNone;
  std::vector<Value> values;
};

std::optional<Value> non_null_constant(const ExprPtr& expr) {
  const auto* constant = strip_relabels(expr)->as<ConstantNode>();
  if (constant == nullptr || constant->value.get().is_null()) return std::nullopt;
  return constant->value.get();
}

std::optional<ConstantTest> as_constant_test(const Expr& expr) {
  if (is_membership_test(expr)) {
    const std::optional<Value> list = non_null_constant(expr.args[1]);
    if (!list) return std::nullopt;
    ConstantTest test{strip_relabels(expr.args[0]), Comparison::kEqual};
    for (const Value element : ArrayView(*list)) {
      if (!element.is_null()) test.values.push_back(element);
    }
    return test;
  }
  const std::optional<BinaryComparison> comparison = as_comparison(expr);
  if (!comparison) return std::nullopt;
  for (const auto& [op, left, right] : {*comparison, comparison->commuted()}) {
    if (const std::optional<Value> value = non_null_constant(right)) {
      return ConstantTest{strip_relabels(left), op, {*value}};
    }
  }
  return std::nullopt;
}

// Whether `x known a` implies `x goal b`, where `order` compares a with b.
bool comparison_implies(Comparison known, Comparison goal, int order) {
  if (known == Comparison::kEqual) return holds(goal, order);
  if (known == Comparison::kNotEqual) return goal == Comparison::kNotEqual && order == 0;
  // x is on one side of a, and so on the same side of b unless b is on that side too.
  const int side = holds(known, -1) ? -1 : 1;
  if (order * side < 0) return false;
  const bool may_equal = order == 0 && holds(known, 0);
  return holds(goal, side) && (!may_equal || holds(goal, 0));
}

bool test_implies(const ConstantTest& known, const ConstantTest& goal) {
  if (!are_equal(*known.subject, *goal.subject)) return false;
  const Type& type = *known.subject->type.type;
  return std::ranges::all_of(known.values, [&](Value given) {
    return std::ranges::any_of(goal.values, [&](Value wanted) {
      return comparison_implies(known.op, goal.op, type.compare(given, wanted));
    });
  });
}

bool is_logic(const Expr& expr, LogicNode::Op op) {
  const auto* logic = expr.as<LogicNode>();
  return logic != nullptr && logic->op == op;
}

// Spells `x = true` as `x`, and `x = false` as `NOT x`.
ExprPtr without_boolean_equality(const ExprPtr& expr) {
  const std::optional<BinaryComparison> comparison = as_comparison(*expr);
  if (!comparison || comparison->op != Comparison::kEqual) return expr;
  if (comparison->left->type.type->category() != TypeCategory::kBoolean) return expr;
  const std::optional<Value> truth = non_null_constant(comparison->right);
  if (!truth) return expr;
  return truth->is_true() ? comparison->left : make_not(comparison->left);
}

bool clause_implies(const ExprPtr& known, const ExprPtr& goal) {
  if (are_equal(*without_boolean_equality(known), *without_boolean_equality(goal))) return true;
  if (is_logic(*known, LogicNode::Op::kOr)) {
    return std::ranges::all_of(
        known->args, [&](const ExprPtr& arm) { return implies(split_conjuncts(arm), goal); });
  }
  if (const auto* test = goal->as<NullTestNode>(); test != nullptr && test->negated) {
    const std::optional<ColumnId> column = column_id_of(goal->args[0]);
    return column && rejects_nulls(*known, [&](ColumnId id) { return id == *column; });
  }
  const std::optional<ConstantTest> known_test = as_constant_test(*known);
  const std::optional<ConstantTest> goal_test = as_constant_test(*goal);
  return known_test && goal_test && test_implies(*known_test, *goal_test);
}

}  // namespace

bool implies(const Conjuncts& known, const ExprPtr& goal) {
  const auto is_implied = [&](const ExprPtr& term) { return implies(known, term); };
  if (is_logic(*goal, LogicNode::Op::kAnd)) return std::ranges::all_of(goal->args, is_implied);
  if (is_logic(*goal, LogicNode::Op::kOr) && std::ranges::any_of(goal->args, is_implied)) {
    return true;
  }
  return std::ranges::any_of(known,
                             [&](const ExprPtr& clause) { return clause_implies(clause, goal); });
}

}  // namespace sw
