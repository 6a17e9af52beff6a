#include "binder/query/from_clause.h"

#include "base/sql_error.h"
#include "binder/expr/expr_binder.h"
#include "binder/query/function_rows.h"
#include "binder/query/json_records.h"
#include "binder/query/query_draft.h"
#include "binder/query/ranges.h"
#include "binder/query/row_locks.h"
#include "binder/query/with_clause.h"

namespace sw {
namespace {

std::vector<ColumnId> columns_owned_by(const Scope& scope, std::span<const OuterColumn> columns) {
  std::vector<ColumnId> ids;
  for (const OuterColumn& outer : columns) {
    if (outer.owner == &scope) ids.push_back(outer.column.id);
  }
  return ids;
}

FromItemPtr bind_from_subquery(const ast::SubqueryRef& reference, Scope& scope) {
  const std::optional<RowLock> lock = row_lock_for(scope, reference.alias.name);
  if (lock) check_lockable_side(scope, *lock);
  QueryDraft draft;
  {
    const Override hide_siblings(scope.first_visible,
                                 reference.lateral ? scope.first_visible : scope.ranges.size());
    draft = draft_query(*reference.query, scope.statement, &scope, {.inherited_lock = lock});
  }
  finish_query(draft, scope.statement);
  // With no alias, its name serves only in plans and messages.
  FromRange& range = add_range({.name = reference.alias.name.empty() ? "unnamed_subquery" : "",
                                .columns = draft.columns(),
                                .query = draft.query},
                               reference.alias, scope);
  range.name_is_visible = !reference.alias.name.empty();
  return make_from_item(SubquerySource{draft.query, range.name},
                        columns_owned_by(scope, draft.outer_columns));
}

// In FROM, unnest(a, b) stands for ROWS FROM (unnest(a), unnest(b)).
ast::ExprList split_unnests(const ast::ExprList& calls, const BindContext& context) {
  ast::ExprList result;
  for (const ast::ExprPtr& expr : calls) {
    const auto* call = expr->as<ast::FunctionCall>();
    if (call == nullptr || call->name.name != "unnest" || call->arguments.size() < 2 ||
        !may_be_builtin(call->name, context)) {
      result.push_back(expr);
      continue;
    }
    for (const ast::ExprPtr& argument : call->arguments) {
      ast::FunctionCall single = *call;
      single.name.schema = "pg_catalog";
      single.arguments = {argument};
      result.push_back(std::make_shared<ast::Expr>(ast::Expr{std::move(single), expr->offset}));
    }
  }
  return result;
}

// `default_name` serves a function that does not name its column.
std::vector<NamedField> columns_of_function(const Expr& call, std::string default_name,
                                            const StatementState& statement) {
  if (is_composite(*call.type.type)) return statement.fields_of(call);
  const auto* node = call.as<CallNode>();
  if (node != nullptr && node->function->output_columns.size() == 1) {
    return {{node->function->output_columns.front().name, call.type}};
  }
  if (call.type.type != record_type()) return {{std::move(default_name), call.type}};
  if (node != nullptr && !node->function->output_columns.empty()) return statement.fields_of(call);
  throw unsupported("a function in FROM that returns records of unknown shape");
}

FromItemPtr bind_from_json_records(const ast::FunctionRef& reference, Scope& scope) {
  Scope inner(scope.statement, &scope);
  const QueryDraft draft = bind_json_record_source(reference, inner);
  FromRange range{.name = column_name_of(*reference.calls.front()),
                  .columns = draft.columns(),
                  .query = draft.query};
  const std::string& alias = add_range(std::move(range), reference.alias, scope).name;
  return make_from_item(SubquerySource{draft.query, alias},
                        columns_owned_by(scope, inner.outer_columns));
}

FromItemPtr bind_from_function(const ast::FunctionRef& reference, Scope& scope) {
  if (is_json_record_source(reference, scope.statement.context))
    return bind_from_json_records(reference, scope);
  StatementState& statement = scope.statement;
  if (!reference.column_definitions.empty()) throw unsupported("a column definition list");
  const ast::ExprList calls = split_unnests(reference.calls, scope.statement.context);
  const bool takes_alias = calls.size() == 1 && !reference.alias.name.empty();

  // Functions are always lateral. A scope of their own reveals what they read.
  Scope inner(statement, &scope);
  ExprBinder binder(inner, clause::kFunctionInFrom);
  FunctionSource source;
  FromRange range{.name = column_name_of(*calls.front()), .is_function = true};
  for (const ast::ExprPtr& expr : calls) {
    FunctionCall call{.call = binder.bind_table_function(*expr)};
    std::string name = takes_alias ? reference.alias.name : column_name_of(*expr);
    if (is_composite(*call.call->type.type)) call.attributes.emplace();
    for (NamedField& field : columns_of_function(*call.call, std::move(name), statement)) {
      if (call.attributes) call.attributes->push_back(field.column);
      call.columns.push_back({statement.add_column(), field.type});
      range.columns.push_back(
          {std::move(field.name), make_column(field.type, call.columns.back().id)});
    }
    source.calls.push_back(std::move(call));
  }
  if (reference.with_ordinality) {
    source.ordinality = statement.add_column();
    range.columns.push_back({"ordinality", make_column({int8_type()}, *source.ordinality)});
  }
  if (source.calls.size() == 1 && source.calls.front().attributes && !reference.with_ordinality) {
    range.row_type = source.calls.front().call->type.type;
  }
  range.is_scalar = range.columns.size() == 1 && range.row_type == nullptr;
  source.alias = add_range(std::move(range), reference.alias, scope).name;
  prepare_function_rows(source, scope.ranges.back(), scope);
  return make_from_item(std::move(source), columns_owned_by(scope, inner.outer_columns));
}

}  // namespace

FromItemPtr bind_from_item(const ast::FromItem& item, Scope& scope) {
  const NestingGuard guard(scope.statement);
  if (const auto* table = std::get_if<ast::TableRef>(&item.node)) {
    if (FromItemPtr cte = bind_cte_reference(*table, scope)) return cte;
    return bind_relation_reference(*table, scope);
  }
  if (const auto* subquery = std::get_if<ast::SubqueryRef>(&item.node)) {
    return bind_from_subquery(*subquery, scope);
  }
  if (const auto* function = std::get_if<ast::FunctionRef>(&item.node)) {
    return bind_from_function(*function, scope);
  }
  return bind_join(std::get<ast::Join>(item.node), scope);
}

FromItemPtr bind_from_clause(const ast::FromList& items, Scope& scope) {
  FromItemPtr joined;
  for (const ast::FromItemPtr& item : items) {
    const std::size_t first = scope.ranges.size();
    FromItemPtr next = bind_from_item(*item, scope);
    scope.check_distinct_names(0, first);
    joined = joined ? make_from_item(JoinSource{.left = joined, .right = next}) : next;
  }
  return joined;
}

}  // namespace sw
