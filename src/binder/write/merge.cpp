// MERGE.
#include "base/sql_error.h"
#include "binder/expr/expr_binder.h"
#include "binder/query/from_clause.h"
#include "binder/query/with_clause.h"
#include "binder/statement_body.h"
#include "binder/write/inserted_row.h"
#include "binder/write/write_target.h"

namespace sw {
namespace {

void check_merge_form(const ast::Merge& merge, const Scope& scope) {
  if (scope.parent != nullptr) {
    throw SqlError(SqlState::kFeatureNotSupported, "MERGE not supported in WITH query");
  }
  if (merge.with.recursive) {
    throw SqlError(SqlState::kSyntaxError, "WITH RECURSIVE is not supported for MERGE statement");
  }
  for (const bool matched : {true, false}) {
    bool is_exhausted = false;
    for (const ast::MergeClause& when : merge.clauses) {
      if (when.matched != matched) continue;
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
  const Override hide_target(scope.first_visible, when.matched ? 0 : 1);
  MergeClause bound{.matched = when.matched,
                    .action = static_cast<MergeClause::Action>(when.action)};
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

}  // namespace

BoundBody bind_merge(const ast::Merge& merge, Scope& scope) {
  check_merge_form(merge, scope);
  bind_with_clause(merge.with, scope);
  BoundMerge bound{.target = open_write_target(merge.table, "merge into", scope)};
  bound.source = bind_merge_source(*merge.source, scope);
  bound.on = scope.statement.literals.lift_condition(
      ExprBinder(scope, clause::kJoinCondition).bind_condition(merge.on));
  for (const ast::MergeClause& when : merge.clauses) {
    bound.clauses.push_back(bind_merge_clause(when, *bound.target.relation, scope));
  }
  return {.body = std::move(bound), .outputs = bind_returning({}, scope)};
}

}  // namespace sw
