#include "planner/scan/row_comparison.h"

#include <algorithm>

#include "base/stack_depth.h"

namespace sw {

namespace {

// Whether the search checks the loose form of this strict bound: a >= x for a > x.
bool has_loose_form(const IndexUse& use, const plan::IndexCondition& strict) {
  using enum ScanKey::Op;
  if (strict.op != kGreater && strict.op != kLess) return false;
  const ScanKey::Op loose = strict.op == kGreater ? kGreaterOrEqual : kLessOrEqual;
  return std::ranges::any_of(use.conditions, [&](const plan::IndexCondition& other) {
    return other.column == strict.column && other.op == loose &&
           are_equal(*other.argument, *strict.argument);
  });
}

// The search for the entries that tie with the bound, for which `rest` decides.
IndexUse search_for_ties(IndexUse use, plan::IndexCondition bound, const ExprPtr& rest,
                         const TableSource& table) {
  const std::size_t next_column = bound.column + 1;
  bound.op = ScanKey::Op::kEqual;
  use.conditions.push_back(std::move(bound));
  use.remaining = split_conjuncts(rest);
  for (const ExprPtr& term : use.remaining) {
    if (auto condition = match_condition(use, next_column, term, table)) {
      use.conditions.push_back(std::move(*condition));
    }
  }
  return use;
}

plan::IndexConditions in_column_order(plan::IndexConditions conditions) {
  std::ranges::stable_sort(conditions, {}, &plan::IndexCondition::column);
  return conditions;
}

}  // namespace

std::vector<plan::IndexConditions> split_at_row_comparison(const IndexUse& use,
                                                           const TableSource& table) {
  check_stack_depth();
  const IndexDefinition& definition = use.index->definition;
  std::size_t column = 0;
  while (use.is_fixed(column)) ++column;
  if (!definition.method->traits().returns_order || column + 1 >= use.keys.size()) return {};

  for (const ExprPtr& clause : use.remaining) {
    const auto* logic = clause->as<LogicNode>();
    if (logic == nullptr || logic->op != LogicNode::Op::kOr || clause->args.size() != 2) continue;
    const auto strict = match_condition(use, column, clause->args[0], table);
    if (!strict || !has_loose_form(use, *strict)) continue;

    const IndexUse ties = search_for_ties(use, *strict, clause->args[1], table);
    std::vector<plan::IndexConditions> parts = split_at_row_comparison(ties, table);
    if (parts.empty()) parts.push_back(in_column_order(ties.conditions));

    plan::IndexConditions beyond = use.conditions;
    beyond.push_back(*strict);
    const bool is_later =
        (strict->op == ScanKey::Op::kGreater) != definition.shape.keys[column].key.descending;
    parts.insert(is_later ? parts.end() : parts.begin(), in_column_order(std::move(beyond)));
    return parts;
  }
  return {};
}

}  // namespace sw
