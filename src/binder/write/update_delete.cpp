// UPDATE and DELETE, which find their rows in the same way.
#include "binder/expr/expr_binder.h"
#include "binder/query/from_clause.h"
#include "binder/query/with_clause.h"
#include "binder/statement_body.h"
#include "binder/write/current_of.h"
#include "binder/write/instead_of_target.h"
#include "binder/write/returning.h"
#include "binder/write/write_target.h"
#include "binder/write/written_view.h"
#include "catalog/entries/relation.h"

namespace sw {
namespace {

// Binds all but the assignments, and returns the outputs.
template <typename Syntax, typename Bound>
QueryDraft bind_searched_write(const Syntax& syntax, std::string_view verb, Scope& scope,
                               Bound& bound) {
  bind_with_clause(syntax.with, scope);
  bound.target = open_write_target(syntax.table, verb, scope);
  if (!syntax.cursor.empty()) bind_current_of(syntax.cursor, bound.target, scope);

  scope.ranges.front().is_off_limits = true;
  bound.from = bind_from_clause(syntax.from, scope);
  scope.ranges.front().is_off_limits = false;
  if (bound.target.relation->kind == ObjectKind::kView) {
    bound.from = join_view_rows(bound.target, bound.from, scope.statement);
  }

  bound.where = scope.statement.literals.lift_condition(
      ExprBinder(scope, clause::kWhere).bind_condition(syntax.where));
  QueryDraft outputs = bind_returning(syntax.returning, bound.target, bound.versions, scope);
  bound.returning = outputs.query->targets;
  return outputs;
}

}  // namespace

BoundBody bind_update(const ast::Update& update, Scope& scope) {
  BoundUpdate bound;
  QueryDraft outputs = bind_searched_write(update, "update", scope, bound);
  bound.assignments = bind_assignments(update.assignments, *bound.target.relation, scope);
  if (scope.written_view) bound.view_rules = scope.written_view->finish(bound.target);
  return {std::move(bound), std::move(outputs), !update.returning.targets.empty()};
}

BoundBody bind_delete(const ast::Delete& deletion, Scope& scope) {
  BoundDelete bound;
  QueryDraft outputs = bind_searched_write(deletion, "delete from", scope, bound);
  scope.statement.note_privileges(named_target(bound.target, scope).oid, privilege::kDelete);
  if (scope.written_view) bound.view_rules = scope.written_view->finish(bound.target);
  return {std::move(bound), std::move(outputs), !deletion.returning.targets.empty()};
}

}  // namespace sw
