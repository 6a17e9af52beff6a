// MERGE.
#include <algorithm>
#include <utility>

#include "base/sql_error.h"
#include "binder/expr/expr_binder.h"
#include "binder/query/from_clause.h"
#include "binder/query/with_clause.h"
#include "binder/statement_body.h"
#include "binder/write/inserted_row.h"
#include "binder/write/returning.h"
#include "binder/write/write_target.h"
#include "catalog/entries/relation.h"

namespace sw {
namespace {

void check_merge_form(const ast::Merge& merge) {
  using enum ast::MergeClause::Match;
  if (merge.with.recursive) {
    throw SqlError(SqlState::kSyntaxError, "WITH RECURSIVE is not supported for MERGE statement");
  }
  for (const auto match : {kBoth, kSourceOnly, kTargetOnly}) {
    bool is_exhausted = false;
    for (const ast::MergeClause& when : merge.clauses) {
      if (when.match != match) continue;
      if (is_exhausted) {
        throw SqlError(SqlState::kSyntaxError,
                       "unreachable WHEN clause specified after unconditional WHEN clause");
      }
      is_exhausted = when.condition == nullptr;
    }
  }
}

FromItemPtr bind_merge_source(const ast::FromItem& item, Scope& scope) {
  const Override hide_target(scope.first_visible, 1);
  FromItemPtr source = bind_from_item(item, scope);
  const std::string& name = scope.ranges.front().name;
  for (const FromRange& range : scope.visible_ranges()) {
    if (!range.name_is_visible || range.name != name) continue;
    throw SqlError(SqlState::kDuplicateAlias,
                   fmt::format("name \"{}\" specified more than once", name))
        .detail("The name is used both as MERGE target table and data source.");
  }
  return source;
}

MergeClause bind_merge_clause(const ast::MergeClause& when, const Relation& table, Scope& scope) {
  MergeClause bound{.match = static_cast<MergeClause::Match>(when.match),
                    .action = static_cast<MergeClause::Action>(when.action)};
  // The target is the first range.
  const Override hide_target(scope.first_visible,
                             bound.match == MergeClause::Match::kSourceOnly ? 1 : 0);
  const Override hide_source(scope.visible_count, bound.match == MergeClause::Match::kTargetOnly
                                                      ? 1
                                                      : std::dynamic_extent);
  bound.condition = scope.statement.literals.lift(
      ExprBinder(scope, clause::kMergeWhen).bind_condition(when.condition));

  if (bound.action == MergeClause::Action::kUpdate) {
    bound.assignments = bind_assignments(when.assignments, table, scope);
  } else if (bound.action == MergeClause::Action::kInsert) {
    const InsertedRow row(table, when.columns, when.overriding, scope.statement);
    bound.row = row.complete(
        row.assign(ExprBinder(scope, clause::kValues).bind_list_with_defaults(when.values)));
  } else if (bound.action == MergeClause::Action::kDelete) {
    scope.statement.note_privileges(table.oid, privilege::kDelete);
  } else {
    // DO NOTHING still shows whether a row matched.
    scope.statement.note_privileges(table.oid, privilege::kSelect);
  }
  return bound;
}

// For NOT MATCHED BY SOURCE, whose rows have NULLs for a source. Returns a column that tells those
// from the source's own rows. Only a table has one already.
ColumnId make_source_nullable(FromItemPtr& source, Scope& scope) {
  const auto* table = source->as<TableSource>();
  if (table != nullptr && table->relation->kind == ObjectKind::kTable) {
    scope.ranges.back().is_nullable = true;
    return table->id_of(SystemColumn::kTableOid);
  }
  const QueryPtr marker = select_from(FromItemPtr(), {make_bool(true)}, scope.statement);
  const ColumnId presence = marker->targets.front().id;
  source = make_from_item(
      JoinSource{.left = source, .right = make_from_item(SubquerySource{marker, "*SELECT*"})});
  for (FromRange& range : std::span(scope.ranges).subspan(1)) {
    if (!std::exchange(range.is_nullable, true))
      range.presence = make_column({bool_type()}, presence);
  }
  return presence;
}

QueryDraft bind_merge_returning(const ast::Returning& syntax, BoundMerge& bound, Scope& scope) {
  bound.action = scope.statement.add_column("MERGE_ACTION()");
  scope.merge_action = bound.action;
  // `*` lists the source's columns first.
  std::ranges::rotate(scope.ranges, scope.ranges.begin() + 1);
  QueryDraft outputs = bind_returning(syntax, bound.target, bound.versions, scope);
  bound.returning = outputs.query->targets;
  return outputs;
}

}  // namespace

BoundBody bind_merge(const ast::Merge& merge, Scope& scope) {
  check_merge_form(merge);
  bind_with_clause(merge.with, scope);
  BoundMerge bound{.target = open_write_target(merge.table, "merge into", scope)};
  bound.source = bind_merge_source(*merge.source, scope);
  bound.on = scope.statement.literals.lift_condition(
      ExprBinder(scope, clause::kJoinCondition).bind_condition(merge.on));
  for (const ast::MergeClause& when : merge.clauses) {
    bound.clauses.push_back(bind_merge_clause(when, *bound.target.relation, scope));
  }
  if (std::ranges::count(bound.clauses, MergeClause::Match::kTargetOnly, &MergeClause::match) > 0) {
    bound.source_presence = make_source_nullable(bound.source, scope);
  }
  QueryDraft outputs = bind_merge_returning(merge.returning, bound, scope);
  return {std::move(bound), std::move(outputs), !merge.returning.targets.empty()};
}

}  // namespace sw
