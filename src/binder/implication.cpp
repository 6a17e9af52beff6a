#include "binder/implication.h"

#include <algorithm>
#include <optional>

#include "base/stack_depth.h"
#include "expr/cast.h"
#include "expr/fold.h"
#include "types/array.h"
#include "types/builtin_types.h"
#include "types/composite.h"

namespace sw {
namespace {

// Each element of a longer list would be compared with each of another.
constexpr std::size_t kMaxListToProve = 100;

// `subject comparison constant`, where the constant is not NULL.
struct Restriction {
  const Expr* subject = nullptr;
  Comparison comparison = Comparison::kNone;
  const Type* type = nullptr;
  Value constant;
};

std::optional<Restriction> as_restriction(const Expr& expr) {
  check_stack_depth();
  if (expr.as<ColumnNode>() != nullptr) {
    return Restriction{&expr, Comparison::kEqual, bool_type(), Value::from_bool(true)};
  }
  if (const auto* logic = expr.as<LogicNode>(); logic && logic->op == LogicNode::Op::kNot) {
    std::optional<Restriction> inner = as_restriction(*expr.args[0]);
    if (inner && inner->type == bool_type() && inner->comparison == Comparison::kEqual) {
      inner->constant = Value::from_bool(!inner->constant.is_true());
    } else if (inner) {
      inner->comparison = negate(inner->comparison);
    }
    return inner;
  }

  const auto* call = expr.as<CallNode>();
  if (call == nullptr || call->function->comparison == Comparison::kNone) return std::nullopt;
  for (const std::size_t side : {1, 0}) {
    const auto* constant = expr.args[side]->as<ConstantNode>();
    if (constant == nullptr || constant->value.get().is_null()) continue;
    const Comparison comparison = call->function->comparison;
    return Restriction{strip_relabels(expr.args[1 - side]).get(),
                       side == 1 ? comparison : commute(comparison), expr.args[side]->type.type,
                       constant->value.get()};
  }
  return std::nullopt;
}

bool restriction_implies(const Restriction& premise, const Restriction& conclusion) {
  if (premise.type->key_family() != conclusion.type->key_family()) return false;
  if (!are_equal(*premise.subject, *conclusion.subject)) return false;
  const int order = premise.type->compare(premise.constant, conclusion.constant);

  // Try each place where the subject may lie relative to the premise's constant, against each
  // place where it could then lie relative to the conclusion's.
  for (const int to_premise : {-1, 0, 1}) {
    if (!holds(premise.comparison, to_premise)) continue;
    const bool may_cross = to_premise * order < 0;
    for (const int to_conclusion : {-1, 0, 1}) {
      const int forced = to_premise != 0 ? to_premise : (order > 0) - (order < 0);
      const bool is_possible = may_cross || to_conclusion == forced;
      if (is_possible && !holds(conclusion.comparison, to_conclusion)) return false;
    }
  }
  return true;
}

// Whether `expr` is NULL whenever `subject` is.
bool is_strict_in(const Expr& expr, const Expr& subject) {
  check_stack_depth();
  if (are_equal(expr, subject)) return true;
  const auto* call = expr.as<CallNode>();
  const auto* logic = expr.as<LogicNode>();
  const bool is_strict = (call != nullptr && call->function->is_strict) ||
                         (logic != nullptr && logic->op == LogicNode::Op::kNot);
  if (expr.as<CastNode>() != nullptr) return is_strict_in(*expr.args[0], subject);
  return is_strict && std::ranges::any_of(expr.args, [&](const ExprPtr& argument) {
           return is_strict_in(*argument, subject);
         });
}

bool atom_implies(const Expr& premise, const Expr& conclusion) {
  if (const auto* test = conclusion.as<NullTestNode>()) {
    const Expr& subject = *conclusion.args[0];
    return test->negated && !has_fields(*subject.type.type) && is_strict_in(premise, subject);
  }
  const std::optional<Restriction> given = as_restriction(premise);
  const std::optional<Restriction> wanted = as_restriction(conclusion);
  return given && wanted && restriction_implies(*given, *wanted);
}

// Spells `x = ANY (list)` as an OR and ALL as an AND; returns anything else as it is.
ExprPtr expand_short_list(const ExprPtr& expr) {
  const auto* quantified = expr->as<QuantifiedNode>();
  if (quantified == nullptr) return expr;
  const Expr& list = *expr->args[1];
  std::vector<ExprPtr> items;
  if (const auto* constant = list.as<ConstantNode>();
      constant && !constant->value.get().is_null()) {
    for (const Value element : ArrayView(constant->value.get())) {
      if (items.size() > kMaxListToProve) break;
      items.push_back(make_constant({list.type.type->element_type()}, element));
    }
  } else if (list.as<ArrayNode>() && !list.args.empty() && !list.args[0]->type.type->is_array()) {
    items = list.args;
  }
  if (items.empty() || items.size() > kMaxListToProve) return expr;

  for (ExprPtr& item : items) {
    item = make_expr(CallNode{quantified->op, CallNode::Syntax::kOperator}, expr->type,
                     {expr->args[0], item});
  }
  return quantified->all ? make_and(std::move(items)) : make_or(std::move(items));
}

bool is_logic(const Expr& expr, LogicNode::Op op) {
  const auto* logic = expr.as<LogicNode>();
  return logic != nullptr && logic->op == op;
}

bool condition_implies(const ExprPtr& given, const ExprPtr& wanted) {
  check_stack_depth();
  if (are_equal(*given, *wanted)) return true;
  const ExprPtr premise = expand_short_list(given);
  const ExprPtr conclusion = expand_short_list(wanted);
  const auto follows = [&](const ExprPtr& part) { return condition_implies(premise, part); };
  const auto suffices = [&](const ExprPtr& part) { return condition_implies(part, conclusion); };

  if (is_logic(*conclusion, LogicNode::Op::kAnd)) {
    return std::ranges::all_of(conclusion->args, follows);
  }
  if (is_logic(*premise, LogicNode::Op::kOr)) return std::ranges::all_of(premise->args, suffices);
  if (is_logic(*conclusion, LogicNode::Op::kOr) && std::ranges::any_of(conclusion->args, follows)) {
    return true;
  }
  if (is_logic(*premise, LogicNode::Op::kAnd)) return std::ranges::any_of(premise->args, suffices);
  return atom_implies(*premise, *conclusion);
}

}  // namespace

bool implies(std::span<const ExprPtr> premises, const ExprPtr& conclusion) {
  if (const auto* constant = conclusion->as<ConstantNode>()) return constant->value.get().is_true();
  return condition_implies(make_and({premises.begin(), premises.end()}), conclusion);
}

}  // namespace sw
