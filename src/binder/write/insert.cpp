// INSERT, and the three kinds of source that it may have.
#include <utility>

#include "base/sql_error.h"
#include "binder/expr/expr_binder.h"
#include "binder/query/with_clause.h"
#include "binder/statement_body.h"
#include "binder/write/inserted_row.h"
#include "binder/write/on_conflict.h"
#include "binder/write/returning.h"
#include "binder/write/write_target.h"
#include "binder/write/written_view.h"

namespace sw {
namespace {

struct InsertSource {
  // Null if the values need none.
  QueryPtr query;
  // Assigned, and over the query's outputs.
  std::vector<ExprPtr> values;
};

// The rows of a VALUES list that has no clause of its own; otherwise null.
const ast::Values* plain_values_of(const ast::Select& select) {
  const bool has_clause = !select.with.tables.empty() || !select.order_by.empty() || select.limit ||
                          select.offset || !select.locking.empty();
  return has_clause ? nullptr : std::get_if<ast::Values>(&select.body);
}

InsertSource insert_outputs_of(const QueryPtr& query) {
  InsertSource source{.query = query};
  for (const ComputedColumn& target : query->targets) {
    source.values.push_back(make_column(target.value->type, target.id));
  }
  return source;
}

InsertSource bind_inserted_row(const ast::ExprList& exprs, const InsertedRow& row, Scope& scope) {
  std::vector<ExprPtr> values =
      row.assign(ExprBinder(scope, clause::kInsertedRow).bind_list_with_defaults(exprs));
  if (scope.expansions.empty()) return {.values = std::move(values)};

  const auto query = select_from(FromItemPtr(), std::move(values), scope.statement);
  query->expansions = std::exchange(scope.expansions, {});
  return insert_outputs_of(query);
}

InsertSource bind_inserted_rows(std::span<const ast::ExprList> lists, const InsertedRow& row,
                                Scope& scope) {
  ExprBinder binder(scope, clause::kValues);
  ValuesSource source;
  source.rows.reserve(lists.size());
  for (const ast::ExprList& exprs : lists) {
    const std::vector<Term> terms = binder.bind_list_with_defaults(exprs);
    if (!source.rows.empty() && terms.size() != source.rows.front().size()) {
      throw SqlError(SqlState::kSyntaxError, "VALUES lists must all be the same length")
          .at(start_of(*exprs.front()));
    }
    source.rows.push_back(row.assign(terms));
  }

  std::vector<ExprPtr> references;
  for (std::size_t i = 0; i < source.rows.front().size(); ++i) {
    const ColumnType type = row.column_at(i)->type;
    const ColumnId id = scope.statement.add_column(fmt::format("\"*VALUES*\".column{}", i + 1));
    source.columns.push_back({id, type});
    references.push_back(make_column(type, id));
  }
  return insert_outputs_of(
      select_from(make_from_item(std::move(source)), std::move(references), scope.statement));
}

InsertSource bind_inserted_query(const ast::Select& select, const InsertedRow& row, Scope& scope) {
  QueryDraft draft = draft_query(select, scope.statement, &scope);
  std::vector<Term> terms;
  for (std::size_t i = 0; i < draft.outputs.size(); ++i) {
    const Column* column = row.column_at(i);
    if (column != nullptr && draft.output(i).is_unknown()) {
      draft.query->targets[i].value =
          scope.statement.coercer.assign(draft.output(i), column->name, column->type);
    }
    terms.push_back({draft.reference_to(i), draft.outputs[i].source});
  }
  finish_query(draft, scope.statement);
  return {draft.query, row.assign(terms)};
}

InsertSource bind_insert_source(const ast::SelectPtr& select, const InsertedRow& row,
                                Scope& scope) {
  if (select == nullptr) return {};
  const Override hide_target(scope.first_visible, scope.ranges.size());
  const ast::Values* values = plain_values_of(*select);
  if (values == nullptr) return bind_inserted_query(*select, row, scope);
  if (values->rows.size() == 1) return bind_inserted_row(values->rows.front(), row, scope);
  return bind_inserted_rows(values->rows, row, scope);
}

}  // namespace

BoundBody bind_insert(const ast::Insert& insert, Scope& scope) {
  bind_with_clause(insert.with, scope);
  BoundInsert bound{.target = open_write_target(insert.table, "insert into", scope)};
  const Relation& named = named_target(bound.target, scope);
  const InsertedRow row(named, insert.columns, insert.overriding, scope.statement);
  const InsertSource source = bind_insert_source(insert.source, row, scope);
  bound.source = source.query;
  bound.row = scope.written_view
                  ? scope.written_view->redirect(row.assignments(source.values), insert.overriding)
                  : row.complete(source.values);

  if (insert.on_conflict) {
    bound.on_conflict = bind_on_conflict(*insert.on_conflict, bound.target, scope);
    if (!bound.on_conflict->arbiters.empty() || bound.on_conflict->open_target) {
      scope.statement.note_privileges(named.oid, privilege::kSelect);
    }
  }
  QueryDraft outputs = bind_returning(insert.returning, bound.target, bound.versions, scope);
  bound.returning = outputs.query->targets;
  if (scope.written_view) bound.view_rules = scope.written_view->finish(bound.target);
  return {std::move(bound), std::move(outputs), !insert.returning.targets.empty()};
}

}  // namespace sw
