#include "binder/query/from_clause.h"

#include "base/sql_error.h"
#include "binder/expr/expr_binder.h"
#include "binder/query/function_columns.h"
#include "binder/query/function_rows.h"
#include "binder/query/json_records.h"
#include "binder/query/query_draft.h"
#include "binder/query/ranges.h"
#include "binder/query/row_locks.h"
#include "binder/query/with_clause.h"
#include "catalog/row_types.h"
#include "catalog/trigger_call.h"
#include "expr/user_function.h"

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

// The list after the function's own parenthesis in ROWS FROM, or else the one after the alias.
ColumnDefinitions definitions_for(const ast::ExprPtr& call, const ast::FunctionRef& reference) {
  const auto found = std::ranges::find(reference.calls, call);
  const auto position = static_cast<std::size_t>(found - reference.calls.begin());
  const bool has_own =
      position < reference.call_definitions.size() && !reference.call_definitions[position].empty();
  return has_own ? reference.call_definitions[position] : reference.column_definitions;
}

void check_shared_definitions(const ast::FunctionRef& reference, std::size_t call_count) {
  if (reference.column_definitions.empty()) return;
  std::string problem;
  if (reference.with_ordinality)
    problem = "WITH ORDINALITY cannot be used with a column definition list";
  if (call_count > 1) problem = "several functions cannot share a column definition list";
  if (!reference.call_definitions.empty() && !reference.call_definitions.front().empty()) {
    problem = "multiple column definition lists are not allowed for the same function";
  }
  if (!problem.empty())
    throw SqlError(SqlState::kSyntaxError, problem).at(reference.calls.front()->offset);
}

// Null unless it names a transition table of the trigger whose function holds the statement.
FromItemPtr bind_transition_table(const ast::TableRef& reference, Scope& scope) {
  static const Function kReadRows{
      .name = "transition_table",
      .parameters = {bool_type()},
      .result = record_type(),
      .kind = Function::Kind::kSetReturning,
      .volatility = Volatility::kStable,
      .open_rows = [](const Call& call) {
        return routine_runner_of(call.context).read_transition_table(call[0].is_true());
      }};
  StatementState& statement = scope.statement;
  const TriggerCall* trigger = statement.open_views.empty() ? statement.trigger : nullptr;
  const auto is_it = [&](const TriggerCall::Transition& table) {
    return table.rows != nullptr && reference.name.schema.empty() &&
           table.name == reference.name.name;
  };
  if (trigger == nullptr || (!is_it(trigger->old_table) && !is_it(trigger->new_table)))
    return nullptr;

  FunctionCall call{make_call(kReadRows, {make_bool(is_it(trigger->new_table))})};
  FromRange range{.name = reference.name.name};
  range.row_type = row_type_of(statement.context.catalog, *trigger->relation);
  for (const CompositeAttribute& column : attributes_of(*trigger->relation)) {
    call.columns.push_back({statement.add_column(), column.type});
    range.columns.push_back({column.name, make_column(column.type, call.columns.back().id)});
  }
  const std::string& alias = add_range(std::move(range), reference.alias, scope).name;
  return make_from_item(FunctionSource{.calls = {std::move(call)}, .alias = alias});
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
  const ast::ExprList calls = split_unnests(reference.calls, scope.statement.context);
  check_shared_definitions(reference, calls.size());
  if (is_json_record_source(reference, scope.statement.context))
    return bind_from_json_records(reference, scope);
  StatementState& statement = scope.statement;
  const bool takes_alias = calls.size() == 1 && !reference.alias.name.empty();

  // Functions are always lateral. A scope of their own reveals what they read.
  Scope inner(statement, &scope);
  ExprBinder binder(inner, clause::kFunctionInFrom);
  FunctionSource source;
  FromRange range{.name = column_name_of(*calls.front()), .is_function = true};
  for (const ast::ExprPtr& expr : calls) {
    FunctionCall call{.call = binder.bind_table_function(*expr)};
    const std::string name = takes_alias ? reference.alias.name : column_name_of(*expr);
    for (NamedField& field : columns_of_function(call, definitions_for(expr, reference), name,
                                                 expr->offset, statement)) {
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
  range.is_scalar = range.columns.size() == 1 && !has_fields(*source.calls.front().call->type.type);
  source.alias = add_range(std::move(range), reference.alias, scope).name;
  prepare_function_rows(source, scope.ranges.back(), scope);
  return make_from_item(std::move(source), columns_owned_by(scope, inner.outer_columns));
}

}  // namespace

FromItemPtr bind_from_item(const ast::FromItem& item, Scope& scope) {
  const NestingGuard guard(scope.statement);
  if (const auto* table = std::get_if<ast::TableRef>(&item.node)) {
    if (FromItemPtr cte = bind_cte_reference(*table, scope)) return cte;
    if (FromItemPtr rows = bind_transition_table(*table, scope)) return rows;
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
