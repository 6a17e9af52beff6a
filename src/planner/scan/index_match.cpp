#include "planner/scan/index_match.h"

#include <algorithm>
#include <utility>

#include "binder/implication.h"
#include "expr/cast.h"
#include "expr/fold.h"
#include "planner/scan/implied_conditions.h"
#include "types/composite.h"

namespace sw {

namespace {

using plan::IndexCondition;

std::optional<ScanKey::Op> scan_op_for(Comparison comparison) {
  switch (comparison) {
    case Comparison::kEqual:
      return ScanKey::Op::kEqual;
    case Comparison::kLess:
      return ScanKey::Op::kLess;
    case Comparison::kLessOrEqual:
      return ScanKey::Op::kLessOrEqual;
    case Comparison::kGreater:
      return ScanKey::Op::kGreater;
    case Comparison::kGreaterOrEqual:
      return ScanKey::Op::kGreaterOrEqual;
    default:
      return std::nullopt;
  }
}

bool is_same_key(const ExprPtr& expr, const ExprPtr& key) {
  return are_equal(*strip_relabels(expr), *strip_relabels(key));
}

// For the operators that are not comparisons, which only some access methods know.
std::optional<IndexCondition> match_operator(const ExprPtr& clause, const ExprPtr& key,
                                             std::size_t column, const TableSource& table) {
  const auto* call = clause->as<CallNode>();
  if (call == nullptr) return std::nullopt;
  const SearchStrategy strategy = call->function->support.strategy;
  if (strategy == SearchStrategy::kNone) return std::nullopt;
  for (const std::size_t side : {0, 1}) {
    const ExprPtr& argument = clause->args[1 - side];
    if (is_same_key(clause->args[side], key) && is_constant_for_scan(*argument, table)) {
      return IndexCondition{column, ScanKey::Op::kOperator, argument, clause,
                            side == 0 ? strategy : commute(strategy)};
    }
  }
  return std::nullopt;
}

std::optional<IndexCondition> match_clause(const ExprPtr& clause, const ExprPtr& key,
                                           std::size_t column, const TableSource& table) {
  const std::vector<ExprPtr>& args = clause->args;
  if (const auto* test = clause->as<NullTestNode>()) {
    // The test of a row looks at its fields.
    if (!is_same_key(args[0], key) || has_fields(*key->type.type)) return std::nullopt;
    const ScanKey::Op op = test->negated ? ScanKey::Op::kIsNotNull : ScanKey::Op::kIsNull;
    return IndexCondition{column, op, nullptr, clause};
  }
  if (is_membership_test(*clause)) {
    if (!is_same_key(args[0], key) || !is_constant_for_scan(*args[1], table)) return std::nullopt;
    return IndexCondition{column, ScanKey::Op::kIn, args[1], clause};
  }
  const std::optional<BinaryComparison> comparison = as_comparison(*clause);
  if (!comparison || comparison->op == Comparison::kNotEqual) {
    return match_operator(clause, key, column, table);
  }
  for (const auto& [op, left, right] : {*comparison, comparison->commuted()}) {
    const std::optional<ScanKey::Op> scan_op = scan_op_for(op);
    if (scan_op && is_same_key(left, key) && is_constant_for_scan(*right, table)) {
      return IndexCondition{column, *scan_op, right, clause};
    }
  }
  return std::nullopt;
}

// Moves the conditions on one key column out of `use.remaining`.
void take_conditions(IndexUse& use, std::size_t column, const TableSource& table) {
  std::erase_if(use.remaining, [&](const ExprPtr& clause) {
    std::optional<IndexCondition> condition = match_condition(use, column, clause, table);
    if (condition) use.conditions.push_back(std::move(*condition));
    return condition.has_value();
  });
}

bool has_condition(const IndexUse& use, std::size_t column, ScanKey::Op op) {
  return std::ranges::any_of(use.conditions, [&](const IndexCondition& condition) {
    return condition.column == column && condition.op == op;
  });
}

}  // namespace

bool is_constant_for_scan(const Expr& expr, const TableSource& table) {
  return !reads_table(expr, table) && !is_volatile(expr);
}

std::optional<IndexCondition> match_condition(const IndexUse& use, std::size_t column,
                                              const ExprPtr& clause, const TableSource& table) {
  std::optional<IndexCondition> condition = match_clause(clause, use.keys[column], column, table);
  if (!condition) return std::nullopt;
  const AccessMethod& method = *use.index->definition.method;
  const IndexColumn& indexed = use.index->definition.shape.keys[column];
  const bool is_known =
      condition->op == ScanKey::Op::kOperator
          ? method.can_apply(indexed, condition->strategy, *condition->argument->type.type)
          : method.can_search(indexed, condition->op, {});
  return is_known ? condition : std::nullopt;
}

std::optional<IndexUse> match_index(const IndexPtr& index, const TableSource& table,
                                    const Conjuncts& conjuncts) {
  const IndexDefinition& definition = index->definition;
  IndexUse use{.index = index, .remaining = conjuncts};
  if (definition.predicate != nullptr) {
    use.predicate = simplify_condition(over_scan(definition.predicate, table));
    if (!implies(conjuncts, make_and(use.predicate))) return std::nullopt;
  }
  const Conjuncts implied = implied_conditions(conjuncts, table);
  use.remaining.insert(use.remaining.end(), implied.begin(), implied.end());
  for (std::size_t column = 0; column < definition.shape.keys.size(); ++column) {
    use.keys.push_back(fold_constants(over_scan(definition.values[column], table)));
    take_conditions(use, column, table);
  }
  // A summarizing index also returns rows that fail its predicate.
  const bool predicate_holds = !use.predicate.empty() && !definition.method->traits().summarizes;
  std::erase_if(use.remaining, [&](const ExprPtr& clause) {
    if (std::ranges::count(implied, clause) > 0) return true;
    return predicate_holds && implies(use.predicate, clause);
  });
  return use;
}

bool IndexUse::can_search() const {
  return !conditions.empty() || index->definition.method->traits().returns_order;
}

Conjuncts IndexUse::checked_clauses() const {
  Conjuncts clauses = clauses_of(conditions);
  clauses.insert(clauses.end(), predicate.begin(), predicate.end());
  return clauses;
}

std::optional<plan::NearestFirst> IndexUse::nearest_for(std::span<const SortKey> order,
                                                        const TableSource& table) const {
  if (order.size() != 1 || order[0].descending || order[0].nulls_first) return std::nullopt;
  const IndexDefinition& definition = index->definition;
  for (std::size_t column = 0; column < keys.size(); ++column) {
    const std::optional<IndexCondition> call =
        match_operator(order[0].value, keys[column], column, table);
    if (!call || call->strategy != SearchStrategy::kDistance) continue;
    if (definition.method->can_order_by_distance(definition.shape.keys[column],
                                                 *call->argument->type.type)) {
      return plan::NearestFirst{column, call->argument, order[0].value};
    }
  }
  return std::nullopt;
}

bool IndexUse::is_fixed(std::size_t column) const {
  return has_condition(*this, column, ScanKey::Op::kEqual) ||
         has_condition(*this, column, ScanKey::Op::kIsNull);
}

bool IndexUse::finds_at_most_one_row() const {
  for (std::size_t column = 0; column < keys.size(); ++column) {
    if (!has_condition(*this, column, ScanKey::Op::kEqual)) return false;
  }
  return index->definition.shape.unique;
}

Conjuncts IndexUse::bounding_clauses() const {
  std::size_t last = index->definition.method->traits().returns_order ? 0 : keys.size();
  while (is_fixed(last) || has_condition(*this, last, ScanKey::Op::kIn)) ++last;
  Conjuncts clauses;
  for (const IndexCondition& condition : conditions) {
    if (condition.column <= last) clauses.push_back(condition.clause);
  }
  return clauses;
}

std::optional<IndexUse::Direction> IndexUse::direction_for(std::span<const SortKey> order) const {
  if (order.empty()) return Direction::kForward;
  if (!index->definition.method->traits().returns_order) return std::nullopt;

  std::optional<Direction> direction;
  for (std::size_t column = 0; column < keys.size() && !order.empty(); ++column) {
    const SortKey& wanted = order.front();
    if (!is_same_key(wanted.value, keys[column])) {
      if (is_fixed(column)) continue;
      return std::nullopt;
    }
    order = order.subspan(1);
    if (is_fixed(column)) continue;

    const KeyColumn& stored = index->definition.shape.keys[column].key;
    const bool backward = wanted.descending != stored.descending;
    if ((stored.nulls_first != backward) != wanted.nulls_first) return std::nullopt;
    const Direction needed = backward ? Direction::kBackward : Direction::kForward;
    if (direction.value_or(needed) != needed) return std::nullopt;
    direction = needed;
  }
  if (!order.empty()) return std::nullopt;
  return direction.value_or(Direction::kForward);
}

}  // namespace sw
