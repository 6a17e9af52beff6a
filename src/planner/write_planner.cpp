#include "planner/write_planner.h"

#include <algorithm>

#include "binder/write/arbiters.h"
#include "catalog/catalog_snapshot.h"
#include "catalog/triggers.h"
#include "planner/join/join_search.h"
#include "planner/leakproof.h"
#include "planner/plan_builder.h"
#include "planner/query_planner.h"

namespace sw {

namespace {

struct RowsToChange {
  PlanPtr rows;
  ExprPtr recheck;
};

ExprPtr only_where(const ExprPtr& guard, const ExprPtr& condition) {
  if (guard == nullptr) return condition;
  return make_expr(CaseNode{}, condition->type, {guard, condition, make_bool(false)});
}

// The conditions of the views, and then the statement's own. They may run in any order, so one that
// could leak a row which a barrier hides first repeats the conditions that hide it.
Conjuncts conditions_through_views(Planning& planning, const TableSource& target,
                                   const ViewRules& rules, const ExprPtr& where) {
  Conjuncts all;
  ExprPtr is_shown;
  ExprPtr barrier;
  const auto add = [&](const ExprPtr& condition) {
    for (const ExprPtr& term : planning.simplify(condition)) {
      const bool may_leak =
          barrier != nullptr && reads_table(*term, target) && !is_leakproof(*term);
      all.push_back(may_leak ? only_where(barrier, term) : term);
    }
  };
  for (const ViewRules::Filter& filter : rules.filters) {
    add(filter.condition);
    if (filter.twin != nullptr) is_shown = only_where(is_shown, planning.fold(filter.twin));
    if (filter.is_barrier) barrier = is_shown;
  }
  add(where);
  return all;
}

template <typename Write>
RowsToChange find_rows_to_change(Planning& planning, const Write& write) {
  planning.mark_used(write.target.id_of(SystemColumn::kCtid));
  for (const ComputedColumn& column : write.returning) planning.mark_used(column.value);
  for (const ComputedColumn& check : write.view_rules.checks) planning.mark_used(check.value);

  FromItemPtr from = std::make_shared<FromItem>(FromItem{write.target});
  if (write.target.relation->kind == ObjectKind::kView) {
    // Its triggers are given whole rows, which the binder has put in FROM.
    for (ColumnNo i = 0; i < write.target.column_count; ++i)
      planning.mark_used(write.target.id_of(i));
    from = write.from;
  } else if (write.from != nullptr) {
    from = std::make_shared<FromItem>(FromItem{JoinSource{.left = from, .right = write.from}});
  }
  const JoinGraph graph(
      planning, from,
      conditions_through_views(planning, write.target, write.view_rules, write.where));
  return {JoinSearch(planning, graph).best_plan(), graph.recheck()};
}

void mark_used(Planning& planning, const SetList& assignments) {
  for (const ComputedColumn& column : assignments.shared) planning.mark_used(column.value);
  for (const Assignment& assignment : assignments.items) planning.mark_used(assignment.value);
}

std::optional<OnConflict> with_arbiters(Planning& planning, const BoundInsert& insert) {
  std::optional<OnConflict> conflict = insert.on_conflict;
  if (conflict && conflict->open_target) {
    conflict->arbiters = infer_arbiters(*conflict->open_target,
                                        planning.catalog().indexes_of(insert.target.relation->oid),
                                        planning.commit_to_parameters(), planning.interrupt());
  }
  return conflict;
}

bool is_referenced(const Planning& planning, const TableSource& table) {
  return !planning.catalog().keys_referencing(table.relation->oid).empty();
}

// Of the source with the target. It keeps the unmatched rows that some clause is for.
JoinSource::Kind merge_join_kind(const BoundMerge& merge) {
  using enum JoinSource::Kind;
  const auto has_clause = [&](MergeClause::Match match) {
    return std::ranges::count(merge.clauses, match, &MergeClause::match) > 0;
  };
  const bool keeps_target = has_clause(MergeClause::Match::kTargetOnly);
  if (has_clause(MergeClause::Match::kSourceOnly)) return keeps_target ? kFull : kLeft;
  return keeps_target ? kRight : kInner;
}

template <typename Write>
PlannedQuery finish_write(const Write& write, PlanPtr rows, PlanNode::Operation operation) {
  PlanNode node = node_over(std::move(rows), std::move(operation));
  if constexpr (requires { write.view_rules; }) node.outputs = write.view_rules.checks;
  node.outputs.insert(node.outputs.end(), write.returning.begin(), write.returning.end());
  if (write.returning.empty()) {
    node.estimate.rows = 0;
    node.estimate.width = 0;
  }
  return {share(std::move(node)), ids_of(write.returning)};
}

}  // namespace

PlannedQuery plan_write(Planning& planning, const BoundInsert& insert) {
  PlanPtr rows = insert.source == nullptr ? one_row() : plan_query(planning, *insert.source);
  return finish_write(insert, std::move(rows),
                      plan::Insert{insert.target, insert.row, with_arbiters(planning, insert),
                                   insert.versions, is_referenced(planning, insert.target),
                                   triggers_of(planning.catalog(), insert.target.relation->oid)});
}

PlannedQuery plan_write(Planning& planning, const BoundUpdate& update) {
  mark_used(planning, update.assignments);
  RowsToChange found = find_rows_to_change(planning, update);
  return finish_write(update, std::move(found.rows),
                      plan::Update{update.target, update.assignments, found.recheck,
                                   update.versions, is_referenced(planning, update.target),
                                   triggers_of(planning.catalog(), update.target.relation->oid)});
}

PlannedQuery plan_write(Planning& planning, const BoundDelete& deletion) {
  RowsToChange found = find_rows_to_change(planning, deletion);
  return finish_write(deletion, std::move(found.rows),
                      plan::Delete{deletion.target, found.recheck, deletion.versions,
                                   is_referenced(planning, deletion.target),
                                   triggers_of(planning.catalog(), deletion.target.relation->oid)});
}

PlannedQuery plan_write(Planning& planning, const BoundMerge& merge) {
  planning.mark_used(merge.target.id_of(SystemColumn::kCtid));
  if (merge.source_presence) planning.mark_used(*merge.source_presence);
  for (const ComputedColumn& column : merge.returning) planning.mark_used(column.value);
  const JoinSource join{.kind = merge_join_kind(merge),
                        .left = merge.source,
                        .right = std::make_shared<FromItem>(FromItem{merge.target}),
                        .condition = merge.on};
  for (const MergeClause& clause : merge.clauses) {
    planning.mark_used(clause.condition);
    mark_used(planning, clause.assignments);
    for (const ExprPtr& value : clause.row) planning.mark_used(value);
  }
  const JoinGraph graph(planning, std::make_shared<FromItem>(FromItem{join}), {});
  return finish_write(merge, JoinSearch(planning, graph).best_plan(),
                      plan::Merge{&merge, is_referenced(planning, merge.target),
                                  triggers_of(planning.catalog(), merge.target.relation->oid)});
}

}  // namespace sw
