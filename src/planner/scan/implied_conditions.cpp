#include "planner/scan/implied_conditions.h"

#include <algorithm>

#include "expr/cast.h"
#include "expr/fold.h"
#include "expr/function_registry.h"
#include "planner/scan/bound_functions.h"
#include "planner/scan/index_match.h"
#include "types/builtin_types.h"

namespace sw {

namespace {

using Comparisons = std::vector<BinaryComparison>;

void add_comparison(Comparison op, const ExprPtr& left, const ExprPtr& right, Conjuncts& implied) {
  const Function* function = find_comparison(op, *left->type.type, *right->type.type);
  if (function == nullptr) return;
  implied.push_back(
      make_expr(CallNode{function, CallNode::Syntax::kOperator}, {bool_type()}, {left, right}));
}

// The arm's comparisons of the table's values, on the left, with constants.
Comparisons restrictions_in(const ExprPtr& arm, const TableSource& table) {
  Comparisons found;
  for (const ExprPtr& term : split_conjuncts(arm)) {
    const std::optional<BinaryComparison> comparison = as_comparison(*term);
    if (!comparison) continue;
    for (const BinaryComparison& turned : {*comparison, comparison->commuted()}) {
      if (reads_table(*turned.left, table) && is_constant_for_scan(*turned.right, table)) {
        found.push_back(turned);
      }
    }
  }
  return found;
}

// The distinct constants by which the arms imply `op` of the model's left side. None unless every
// arm has one, of the model's type.
std::vector<ExprPtr> bounds_in_all(const std::vector<Comparisons>& arms,
                                   const BinaryComparison& model, Comparison op) {
  const auto fits = [&](const BinaryComparison& other) {
    const bool is_as_strict =
        (holds(op, -1) || !holds(other.op, -1)) && (holds(op, 1) || !holds(other.op, 1));
    return is_as_strict && are_equal(*other.left, *model.left) &&
           other.right->type.type == model.right->type.type;
  };
  std::vector<ExprPtr> bounds;
  for (const Comparisons& arm : arms) {
    const auto found = std::ranges::find_if(arm, fits);
    if (found == arm.end()) return {};
    if (bounds.empty() || !are_equal(*bounds.back(), *found->right)) bounds.push_back(found->right);
  }
  return bounds;
}

void add_implied_by_or(const Expr& disjunction, const TableSource& table, Conjuncts& implied) {
  std::vector<Comparisons> arms;
  for (const ExprPtr& arm : disjunction.args) arms.push_back(restrictions_in(arm, table));

  for (const BinaryComparison& model : arms.front()) {
    const Type& type = *model.right->type.type;
    std::vector<ExprPtr> members = bounds_in_all(arms, model, Comparison::kEqual);
    const Function* equals = find_comparison(Comparison::kEqual, *model.left->type.type, type);
    if (!members.empty() && equals != nullptr && type.array_type() != nullptr) {
      const ExprPtr list = make_expr(ArrayNode{}, {type.array_type()}, std::move(members));
      implied.push_back(make_expr(QuantifiedNode{equals}, {bool_type()}, {model.left, list}));
      continue;
    }
    for (const Comparison op : {Comparison::kGreaterOrEqual, Comparison::kLessOrEqual}) {
      const std::vector<ExprPtr> bounds = bounds_in_all(arms, model, op);
      if (bounds.empty()) continue;
      const MinMaxNode loosest{.greatest = op == Comparison::kLessOrEqual};
      const ExprPtr bound = bounds.size() == 1 ? bounds[0] : make_expr(loosest, {&type}, bounds);
      add_comparison(op, model.left, bound, implied);
    }
  }
}

void add_implied_by_like(const Expr& like, const TableSource& table, Conjuncts& implied) {
  const ExprPtr& subject = like.args[0];
  const ExprPtr& pattern = like.args[1];
  if (subject->type.type->key_family() != text_type()->key_family()) return;
  if (!is_constant_for_scan(*pattern, table)) return;

  const ExprPtr end = fold_constants(make_prefix_end(pattern));
  const auto* known = end->as<ConstantNode>();
  if (known != nullptr && known->value.get().as_bytes() == kAboveAllText) return;
  add_comparison(Comparison::kGreaterOrEqual, subject, fold_constants(make_prefix_start(pattern)),
                 implied);
  add_comparison(Comparison::kLess, subject, end, implied);
}

// Dates and times of different types are compared by casting the coarser one, which hides a column.
void add_implied_by_time_cast(const BinaryComparison& comparison, Conjuncts& implied) {
  const auto& [op, cast, moment] = comparison;
  const auto* call = cast->as<CallNode>();
  const bool is_cast = call != nullptr && (call->syntax == CallNode::Syntax::kImplicitCast ||
                                           call->syntax == CallNode::Syntax::kExplicitCast);
  if (!is_cast) return;
  const ExprPtr& value = cast->args[0];
  const Type* from = value->type.type;
  const bool has_zone = cast->type.type == timestamptz_type();
  const bool widens_date = from == date_type() && (has_zone || cast->type.type == timestamp_type());
  if (!widens_date && !(from == timestamp_type() && has_zone)) return;

  const auto add_bound = [&](Comparison loose, ExprPtr local) {
    add_comparison(loose, value, fold_constants(make_cast(std::move(local), {from}, true)),
                   implied);
  };
  if (!holds(op, -1))
    add_bound(Comparison::kGreaterOrEqual, has_zone ? make_earliest_local(moment) : moment);
  if (!holds(op, 1))
    add_bound(Comparison::kLessOrEqual, has_zone ? make_latest_local(moment) : moment);
}

void add_implied_by_flag(const ExprPtr& condition, Conjuncts& implied) {
  const auto* logic = condition->as<LogicNode>();
  const bool is_negated = logic != nullptr && logic->op == LogicNode::Op::kNot;
  const ExprPtr& flag = is_negated ? condition->args[0] : condition;
  if (column_id_of(flag)) add_comparison(Comparison::kEqual, flag, make_bool(!is_negated), implied);
}

}  // namespace

Conjuncts implied_conditions(const Conjuncts& conjuncts, const TableSource& table) {
  Conjuncts implied;
  for (const ExprPtr& conjunct : conjuncts) {
    const auto* logic = conjunct->as<LogicNode>();
    const auto* call = conjunct->as<CallNode>();
    if (logic != nullptr && logic->op == LogicNode::Op::kOr) {
      add_implied_by_or(*conjunct, table, implied);
    } else if (call != nullptr && call->function->support.strategy == SearchStrategy::kLike) {
      add_implied_by_like(*conjunct, table, implied);
    } else {
      add_implied_by_flag(conjunct, implied);
      for (const BinaryComparison& comparison : restrictions_in(conjunct, table)) {
        add_implied_by_time_cast(comparison, implied);
      }
    }
  }
  return implied;
}

}  // namespace sw
