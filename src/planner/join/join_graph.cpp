#include "planner/join/join_graph.h"

#include <algorithm>
#include <bit>
#include <limits>

#include "base/stack_depth.h"
#include "planner/join/semi_join.h"
#include "planner/source_planner.h"

namespace sw {

namespace {

void collect_lateral_columns(const FromItem& item, std::vector<ColumnId>& columns) {
  check_stack_depth();
  columns.insert(columns.end(), item.lateral_columns.begin(), item.lateral_columns.end());
  if (const auto* join = item.as<JoinSource>()) {
    collect_lateral_columns(*join->left, columns);
    collect_lateral_columns(*join->right, columns);
  }
}

// Whether the conditions drop every row in which `side` was padded with NULLs.
bool drops_padded_rows(const Conjuncts& conditions, const FromItem& side) {
  const std::vector<ColumnId> columns = columns_defined_by(side);
  const auto is_padded = [&](ColumnId id) {
    return std::ranges::find(columns, id) != columns.end();
  };
  return std::ranges::any_of(
      conditions, [&](const ExprPtr& condition) { return rejects_nulls(*condition, is_padded); });
}

}  // namespace

JoinGraph::JoinGraph(Planning& planning, const FromItemPtr& from, const Conjuncts& where)
    : planning_(planning) {
  Conjuncts conditions = where;
  if (from != nullptr) flatten(from, conditions);

  for (const ExprPtr& condition : conditions) {
    planning.mark_used(condition);
    const bool reads_input = inputs_read_by(*condition) != 0;
    const std::optional<SemiJoin> semi_join =
        reads_input ? as_semi_join(planning, *condition) : std::nullopt;
    if (!semi_join) {
      add_condition(condition);
      continue;
    }
    add_input(semi_join->item, semi_join->kind, semi_join->conditions);
    // The subquery may lock rows, so a recheck looks at the row that matched and does not run it.
    const bool has_match = semi_join->kind == plan::JoinKind::kSemi;
    const Conjuncts recheck = has_match ? inputs_.back().matching : Conjuncts{condition};
    recheck_.insert(recheck_.end(), recheck.begin(), recheck.end());
  }
}

std::vector<plan::PaddedSide> JoinGraph::padded_sides() const {
  std::vector<plan::PaddedSide> sides;
  for (const Input& input : inputs_) {
    if (input.kind != plan::JoinKind::kLeft || input.matching.empty()) continue;
    sides.push_back({combine(input.matching), columns_defined_by(*input.item)});
  }
  return sides;
}

InputSet JoinGraph::input_of(ColumnId id) const {
  const auto found = input_of_.find(id);
  return found == input_of_.end() ? 0 : found->second;
}

InputSet JoinGraph::inputs_read_by(const Expr& expr) const {
  InputSet inputs = 0;
  for_each_column(expr, [&](ColumnId id) { inputs |= input_of(id); });
  return inputs;
}

void JoinGraph::flatten(const FromItemPtr& item, Conjuncts& conditions) {
  check_stack_depth();
  const auto* join = item->as<JoinSource>();
  if (join == nullptr || join->kind == JoinSource::Kind::kFull) {
    add_input(item, plan::JoinKind::kInner, {});
    return;
  }
  const bool is_swapped = join->kind == JoinSource::Kind::kRight;
  const FromItemPtr& kept = is_swapped ? join->right : join->left;
  const FromItemPtr& nullable = is_swapped ? join->left : join->right;
  const Conjuncts on = planning_.simplify(join->condition);

  if (join->kind == JoinSource::Kind::kInner || drops_padded_rows(conditions, *nullable)) {
    conditions.insert(conditions.end(), on.begin(), on.end());
    flatten(join->left, conditions);
    flatten(join->right, conditions);
  } else {
    flatten(kept, conditions);
    add_input(nullable, plan::JoinKind::kLeft, on);
  }
}

void JoinGraph::add_input(const FromItemPtr& item, plan::JoinKind kind, const Conjuncts& on) {
  constexpr std::size_t kMaxInputs = std::numeric_limits<InputSet>::digits;
  if (inputs_.size() == kMaxInputs) {
    throw SqlError(SqlState::kStatementTooComplex,
                   fmt::format("a query cannot join more than {} relations", kMaxInputs));
  }
  Input input{.item = item, .kind = kind};
  std::vector<ColumnId> lateral_columns;
  collect_lateral_columns(*item, lateral_columns);
  for (const ColumnId id : lateral_columns) {
    planning_.mark_used(id);
    input.lateral |= input_of(id);
  }
  input.required = input.lateral;

  for (const ExprPtr& condition : on) {
    planning_.mark_used(condition);
    // This input is not registered yet, so only the others show.
    const InputSet others = inputs_read_by(*condition);
    input.required |= others;
    (others == 0 && !is_volatile(*condition) ? input.local : input.matching).push_back(condition);
  }
  for (const ColumnId id : columns_defined_by(*item)) input_of_[id] = only_input(inputs_.size());
  inputs_.push_back(std::move(input));
}

void JoinGraph::add_condition(const ExprPtr& condition) {
  recheck_.push_back(condition);
  InputSet read = inputs_read_by(*condition);
  // A volatile condition is evaluated for every row, even if it reads none of them.
  if (read == 0 && is_volatile(*condition)) {
    for (std::size_t index = 0; index < inputs_.size(); ++index) read |= only_input(index);
  }
  if (read == 0) {
    gates_.push_back(condition);
    return;
  }
  Input& first = inputs_[std::countr_zero(read)];
  if (std::has_single_bit(read) && first.kind == plan::JoinKind::kInner) {
    first.local.push_back(condition);
  } else {
    clauses_.push_back({condition, read});
  }
}

}  // namespace sw
