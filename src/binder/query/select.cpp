// Binds a query's clauses, in the order that PostgreSQL does: it decides which of two errors is
// reported, and which use of a parameter gives it its type.
#include <algorithm>

#include "base/sql_error.h"
#include "binder/expr/expr_binder.h"
#include "binder/expr/inspection.h"
#include "binder/query/from_clause.h"
#include "binder/query/grouping.h"
#include "binder/query/row_locks.h"
#include "binder/query/select_list.h"
#include "binder/query/set_operation.h"
#include "binder/query/with_clause.h"

namespace sw {
namespace {

void check_named_windows(Scope& scope) {
  const std::span<const ast::Window> windows = scope.named_windows;
  for (std::size_t i = 0; i < windows.size(); ++i) {
    if (std::ranges::count(windows.first(i), windows[i].name, &ast::Window::name) > 0) {
      throw SqlError(SqlState::kWindowingError,
                     fmt::format("window \"{}\" is already defined", windows[i].name))
          .at(windows[i].offset);
    }
    ExprBinder(scope, clause::kWindowDefinition).bind_window(windows[i]);
  }
}

void bind_select_core(const ast::Select& select, const ast::SelectCore& core, Scope& scope,
                      QueryDraft& draft) {
  Query& query = *draft.query;
  scope.named_windows = core.windows;
  query.from = bind_from_clause(core.from, scope);

  if (core.distinct || !core.group_by.empty()) scope.written_subqueries.emplace();
  SelectList list(scope, draft);
  list.bind_targets(core.targets, clause::kSelectList);
  query.where = ExprBinder(scope, clause::kWhere).bind_condition(core.where);
  query.having = ExprBinder(scope, clause::kHaving).bind_condition(core.having);
  list.bind_order_by(select.order_by);
  list.bind_group_by(core);
  if (!core.distinct_on.empty()) {
    list.bind_distinct_on(core.distinct_on);
  } else if (core.distinct) {
    list.bind_distinct();
  }
  check_named_windows(scope);
  query.where = scope.statement.literals.lift_condition(query.where);
}

// Makes `columns` the only ones in view, and the outputs.
void output_all(std::vector<RangeColumn> columns, std::string range_name,
                std::span<const ast::SortItem> order_by, Scope& scope, QueryDraft& draft) {
  SelectList list(scope, draft);
  for (const RangeColumn& column : columns) list.add_output(column.name, {column.value});
  scope.ranges.push_back({.name = std::move(range_name), .columns = std::move(columns)});
  list.bind_order_by(order_by);
}

void bind_values_body(const ast::Select& select, const ast::Values& values, Scope& scope,
                      QueryDraft& draft) {
  StatementState& statement = scope.statement;
  ExprBinder binder(scope, clause::kValues);
  std::vector<std::vector<Term>> by_column;
  for (const ast::ExprList& row : values.rows) {
    std::vector<Term> terms = binder.bind_list(row);
    if (&row == &values.rows.front()) by_column.resize(terms.size());
    if (terms.size() != by_column.size()) {
      throw SqlError(SqlState::kSyntaxError, "VALUES lists must all be the same length")
          .at(start_of(*row.front()));
    }
    for (std::size_t i = 0; i < terms.size(); ++i) by_column[i].push_back(std::move(terms[i]));
  }

  ValuesSource source;
  source.rows.resize(values.rows.size());
  std::vector<RangeColumn> columns;
  for (std::vector<Term>& terms : by_column) {
    const ColumnType type = statement.coercer.unify(terms, "VALUES");
    for (std::size_t row = 0; row < terms.size(); ++row) {
      source.rows[row].push_back(statement.literals.lift(terms[row].expr));
    }
    std::string name = fmt::format("column{}", columns.size() + 1);
    source.columns.push_back({statement.add_column("\"*VALUES*\"." + name), type});
    columns.push_back({std::move(name), make_column(type, source.columns.back().id)});
  }
  draft.query->from = make_from_item(std::move(source));
  output_all(std::move(columns), "*VALUES*", select.order_by, scope, draft);
}

void bind_set_operation_body(const ast::Select& select, const ast::SetOperation& operation,
                             ScopeCte* recursive_cte, Scope& scope, QueryDraft& draft) {
  BoundSetOperation bound = bind_set_operation(operation, recursive_cte, scope);
  draft.query->from = std::move(bound.item);
  output_all(std::move(bound.columns), {}, select.order_by, scope, draft);
  for (std::size_t i = 0; i < bound.sources.size(); ++i) draft.outputs[i].source = bound.sources[i];
  if (draft.query->targets.size() == draft.query->output_count) return;
  throw SqlError(SqlState::kFeatureNotSupported, "invalid UNION/INTERSECT/EXCEPT ORDER BY clause")
      .detail("Only result column names can be used, not expressions or functions.")
      .hint("Add the expression/function to every SELECT, or move the UNION into a FROM clause.")
      .at(start_of(*select.order_by.front().expr));
}

void bind_limits(const ast::Select& select, Scope& scope, Query& query) {
  const auto bind_count = [&](const ast::Expr& count, const Clause& clause) {
    return scope.statement.literals.lift(
        ExprBinder(scope, clause).bind_row_independent(count, *int8_type()));
  };
  if (select.offset != nullptr) query.offset = bind_count(*select.offset, clause::kOffset);
  if (select.limit == nullptr) return;
  const auto* literal = select.limit->as<ast::Literal>();
  if (literal == nullptr || literal->kind != LiteralKind::kNull) {
    query.limit = bind_count(*select.limit, clause::kLimit);
    query.with_ties = select.with_ties;
  } else if (select.with_ties) {
    throw SqlError(SqlState::kInvalidRowCountInLimit,
                   "row count cannot be null in FETCH FIRST ... WITH TIES clause");
  }
}

bool keys_read_expansions(const Query& query, const Scope& scope) {
  if (scope.expansions.empty()) return false;
  return std::ranges::any_of(query.targets, [&](const ComputedColumn& target) {
    const auto sorts_by_target = [&](const SortKey& key) {
      return key.value->as<ColumnNode>()->id == target.id;
    };
    const bool is_key = std::ranges::any_of(query.order_by, sorts_by_target) ||
                        std::ranges::count(query.distinct_on, target.id) > 0;
    return is_key && reads_column(*target.value, [&](ColumnId id) {
             return scope.expansion_step(id).has_value();
           });
  });
}

}  // namespace

QueryDraft draft_query(const ast::Select& select, StatementState& statement, Scope* parent,
                       const QueryOptions& options) {
  const NestingGuard guard(statement);
  Scope scope(statement, parent);
  scope.locking = select.locking;
  scope.inherited_lock = options.inherited_lock;
  bind_with_clause(select.with, scope);

  QueryDraft draft{.query = std::make_shared<Query>()};
  if (const auto* core = std::get_if<ast::SelectCore>(&select.body)) {
    bind_select_core(select, *core, scope, draft);
  } else if (const auto* values = std::get_if<ast::Values>(&select.body)) {
    bind_values_body(select, *values, scope, draft);
  } else {
    bind_set_operation_body(select, std::get<ast::SetOperation>(select.body), options.recursive_cte,
                            scope, draft);
  }

  Query& query = *draft.query;
  bind_limits(select, scope, query);
  check_row_locks(scope, query);
  query.is_grouped = !scope.grouping_sets.empty() || !scope.aggregates.empty() ||
                     !scope.grouping_calls.empty() || query.having;
  if (query.is_grouped) apply_grouping(scope, query);
  query.expands_after_sorting = !select.order_by.empty() && !keys_read_expansions(query, scope);
  query.varying_ctes = varying_ctes_of(scope);
  draft.has_effects = scope.has_effects();
  query.aggregates = std::move(scope.aggregates);
  query.windows = std::move(scope.windows);
  query.expansions = std::move(scope.expansions);
  draft.outer_columns = std::move(scope.outer_columns);
  return draft;
}

}  // namespace sw
