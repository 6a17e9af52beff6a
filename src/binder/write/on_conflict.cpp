#include "binder/write/on_conflict.h"

#include <algorithm>

#include "binder/expr/expr_binder.h"
#include "binder/expr/name_lookup.h"
#include "binder/query/ranges.h"
#include "binder/write/arbiters.h"
#include "binder/write/write_target.h"
#include "binder/write/written_view.h"
#include "catalog/catalog_session.h"
#include "txn/transaction.h"

namespace sw {
namespace {

ExprPtr over_column_numbers(const ExprPtr& expr, const TableSource& target) {
  return rewrite(expr, [&](const Expr& node) -> ExprPtr {
    const auto* column = node.as<ColumnNode>();
    return column == nullptr ? nullptr : make_column(node.type, column->id - target.first_id);
  });
}

ConflictTarget::Key bind_conflict_key(const ast::IndexElement& element, const TableSource& target,
                                      Scope& scope, int offset) {
  if (element.direction != ast::SortDirection::kDefault) {
    throw SqlError(SqlState::kInvalidColumnReference,
                   "ASC/DESC is not allowed in ON CONFLICT clause")
        .at(offset);
  }
  if (element.nulls != ast::NullsOrder::kDefault) {
    throw SqlError(SqlState::kInvalidColumnReference,
                   "NULLS FIRST/LAST is not allowed in ON CONFLICT clause")
        .at(offset);
  }
  if (element.collation) bind_collation(*element.collation, scope.statement.context);

  const ExprPtr value = element.expr == nullptr
                            ? resolve_column(scope, {.names = {element.column}}, offset)
                            : scope.statement.coercer.settle(
                                  ExprBinder(scope, clause::kIndexKey).bind(*element.expr));
  return {over_column_numbers(value, target),
          element.operator_class ? element.operator_class->name : std::string()};
}

ConflictTarget bind_conflict_target(const ast::OnConflict& syntax, const TableSource& table,
                                    Scope& scope) {
  ConflictTarget target;
  for (const ast::IndexElement& element : syntax.keys) {
    target.keys.push_back(bind_conflict_key(element, table, scope, syntax.offset));
  }
  if (const ExprPtr predicate =
          ExprBinder(scope, clause::kIndexPredicate).bind_condition(syntax.index_predicate)) {
    target.predicate = over_column_numbers(predicate, table);
  }
  return target;
}

bool has_parameters(const ConflictTarget& target) {
  bool found = false;
  const auto note = [&](const Expr& node) { found |= node.as<ParameterNode>() != nullptr; };
  for (const ConflictTarget::Key& key : target.keys) walk(*key.value, note);
  if (target.predicate != nullptr) walk(*target.predicate, note);
  return found;
}

IndexPtr find_named_arbiter(const ast::OnConflict& syntax, const Relation& table,
                            std::span<const IndexPtr> indexes) {
  const std::string& name = syntax.constraint;
  for (const IndexPtr& index : indexes) {
    if (index->name != name || index->constraint == IndexEntry::Constraint::kNone) continue;
    if (index->constraint == IndexEntry::Constraint::kExclusion &&
        syntax.action == ast::OnConflict::Action::kUpdate) {
      throw SqlError(SqlState::kWrongObjectType,
                     "ON CONFLICT DO UPDATE not supported with exclusion constraints");
    }
    return index;
  }
  const auto* entry = table.as<TableEntry>();
  if (entry != nullptr && (std::ranges::count(entry->checks, name, &CheckConstraint::name) > 0 ||
                           std::ranges::count(entry->foreign_keys, name, &ForeignKey::name) > 0)) {
    throw SqlError(SqlState::kWrongObjectType,
                   "constraint in ON CONFLICT clause has no associated index");
  }
  throw SqlError(
      SqlState::kUndefinedObject,
      fmt::format("constraint \"{}\" for table \"{}\" does not exist", name, table.name));
}

// Returns the id of its first column.
ColumnId add_excluded_range(TableSource row, Scope& scope) {
  const Relation& table = *row.relation;
  const auto first_id = static_cast<ColumnId>(scope.statement.lineage.size());
  FromRange range{.name = "excluded"};
  for (const Column& column : table.columns) {
    const ColumnId id = scope.statement.add_column();
    if (!column.is_dropped) range.columns.push_back({column.name, make_column(column.type, id)});
  }
  if (scope.written_view) {
    // A view may show system columns, which are NULL in a row that has yet to be written.
    for (ColumnId i = 0; i < kSystemColumnCount; ++i) scope.statement.add_column();
    row.first_id = first_id;
    scope.written_view->show_through(range, row);
  }
  add_range(std::move(range), {}, scope);
  return first_id;
}

}  // namespace

OnConflict bind_on_conflict(const ast::OnConflict& syntax, const TableSource& target,
                            Scope& scope) {
  const Relation& table = *target.relation;
  const bool updates = syntax.action == ast::OnConflict::Action::kUpdate;
  const std::vector<IndexPtr> indexes =
      scope.statement.context.catalog.snapshot()->indexes_of(table.oid);

  OnConflict bound;
  if (!syntax.constraint.empty()) {
    bound.arbiters = {find_named_arbiter(syntax, table, indexes)};
  } else if (!syntax.keys.empty()) {
    ConflictTarget wanted = bind_conflict_target(syntax, target, scope);
    if (has_parameters(wanted)) {
      bound.open_target = std::move(wanted);
    } else {
      bound.arbiters = infer_arbiters(wanted, indexes, {},
                                      scope.statement.context.catalog.transaction().interrupt());
    }
  } else if (updates) {
    throw SqlError(SqlState::kSyntaxError,
                   "ON CONFLICT DO UPDATE requires inference specification or constraint name")
        .hint("For example, ON CONFLICT (column_name).")
        .at(syntax.offset);
  }
  if (!updates) return bound;

  bound.action = OnConflict::Action::kUpdate;
  bound.first_excluded_id = add_excluded_range(target, scope);
  bound.assignments = bind_assignments(syntax.assignments, table, scope);
  bound.where =
      scope.statement.literals.lift(ExprBinder(scope, clause::kWhere).bind_condition(syntax.where));

  // RETURNING cannot see it.
  scope.ranges.back().columns_are_visible = false;
  scope.ranges.back().name_is_visible = false;
  return bound;
}

}  // namespace sw
