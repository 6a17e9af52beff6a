#include "binder/write/on_conflict.h"

#include <algorithm>

#include "binder/expr/expr_binder.h"
#include "binder/expr/name_lookup.h"
#include "binder/implication.h"
#include "binder/query/ranges.h"
#include "binder/write/write_target.h"
#include "catalog/catalog_session.h"
#include "expr/fold.h"

namespace sw {
namespace {

struct ConflictKey {
  // Over the table's column numbers, as an index has it.
  ExprPtr value;
  // Empty if any will do.
  std::string operator_class;
};

ExprPtr over_column_numbers(const ExprPtr& expr, const TableSource& target) {
  return fold_constants(rewrite(expr, [&](const Expr& node) -> ExprPtr {
    const auto* column = node.as<ColumnNode>();
    return column == nullptr ? nullptr : make_column(node.type, column->id - target.first_id);
  }));
}

ConflictKey bind_conflict_key(const ast::IndexElement& element, const TableSource& target,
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
  if (element.collation) check_collation(*element.collation, scope.statement.context);

  const ExprPtr value = element.expr == nullptr
                            ? resolve_column(scope, {.names = {element.column}}, offset)
                            : scope.statement.coercer.settle(
                                  ExprBinder(scope, clause::kIndexKey).bind(*element.expr));
  return {over_column_numbers(value, target),
          element.operator_class ? element.operator_class->name : std::string()};
}

bool has_operator_class(const IndexColumn& column, const std::string& name) {
  if (name.empty()) return true;
  if (!column.operator_class.empty()) return name == column.operator_class;
  const Type& type = column.key.type == varchar_type() ? *text_type() : *column.key.type;
  return name == fmt::format("{}_ops", type.name());
}

// Whether the keys are those of the index, in any order and with any repetition.
bool has_exactly_keys(const IndexDefinition& index, std::span<const ConflictKey> keys) {
  std::vector<bool> is_matched(keys.size());
  for (std::size_t position = 0; position < index.shape.keys.size(); ++position) {
    const ExprPtr value = fold_constants(index.values[position]);
    bool is_named = false;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      if (!are_equal(*strip_relabels(keys[i].value), *strip_relabels(value))) continue;
      is_named = true;
      if (has_operator_class(index.shape.keys[position], keys[i].operator_class)) {
        is_matched[i] = true;
      }
    }
    if (!is_named) return false;
  }
  return std::find(is_matched.begin(), is_matched.end(), false) == is_matched.end();
}

std::vector<IndexPtr> infer_arbiters(const ast::OnConflict& syntax, const TableSource& target,
                                     std::vector<IndexPtr> indexes, Scope& scope) {
  std::vector<ConflictKey> keys;
  for (const ast::IndexElement& element : syntax.keys) {
    keys.push_back(bind_conflict_key(element, target, scope, syntax.offset));
  }
  std::vector<ExprPtr> premises;
  if (const ExprPtr predicate =
          ExprBinder(scope, clause::kIndexPredicate).bind_condition(syntax.index_predicate)) {
    premises.push_back(over_column_numbers(predicate, target));
  }

  std::erase_if(indexes, [&](const IndexPtr& index) {
    const IndexDefinition& definition = index->definition;
    if (!definition.shape.unique || !has_exactly_keys(definition, keys)) return true;
    return definition.predicate && !implies(premises, fold_constants(definition.predicate));
  });
  if (indexes.empty()) {
    throw SqlError(SqlState::kInvalidColumnReference,
                   "there is no unique or exclusion constraint matching the ON CONFLICT "
                   "specification");
  }
  return indexes;
}

IndexPtr find_named_arbiter(const ast::OnConflict& syntax, const TableEntry& table,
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
  if (std::ranges::count(table.checks, name, &CheckConstraint::name) > 0 ||
      std::ranges::count(table.foreign_keys, name, &ForeignKey::name) > 0) {
    throw SqlError(SqlState::kWrongObjectType,
                   "constraint in ON CONFLICT clause has no associated index");
  }
  throw SqlError(
      SqlState::kUndefinedObject,
      fmt::format("constraint \"{}\" for table \"{}\" does not exist", name, table.name));
}

// Returns the id of its first column.
ColumnId add_excluded_range(const Relation& table, Scope& scope) {
  const auto first_id = static_cast<ColumnId>(scope.statement.lineage.size());
  FromRange range{.name = "excluded"};
  for (const Column& column : table.columns) {
    const ColumnId id = scope.statement.add_column();
    if (!column.is_dropped) range.columns.push_back({column.name, make_column(column.type, id)});
  }
  add_range(std::move(range), {}, scope);
  return first_id;
}

}  // namespace

OnConflict bind_on_conflict(const ast::OnConflict& syntax, const TableSource& target,
                            Scope& scope) {
  const TableEntry& table = *target.relation->as<TableEntry>();
  const bool updates = syntax.action == ast::OnConflict::Action::kUpdate;
  const std::vector<IndexPtr> indexes =
      scope.statement.context.catalog.snapshot()->indexes_of(table.oid);

  OnConflict bound;
  if (!syntax.constraint.empty()) {
    bound.arbiters = {find_named_arbiter(syntax, table, indexes)};
  } else if (!syntax.keys.empty()) {
    bound.arbiters = infer_arbiters(syntax, target, indexes, scope);
  } else if (updates) {
    throw SqlError(SqlState::kSyntaxError,
                   "ON CONFLICT DO UPDATE requires inference specification or constraint name")
        .hint("For example, ON CONFLICT (column_name).")
        .at(syntax.offset);
  }
  if (!updates) return bound;

  bound.action = OnConflict::Action::kUpdate;
  bound.first_excluded_id = add_excluded_range(table, scope);
  bound.assignments = bind_assignments(syntax.assignments, table, scope);
  bound.where =
      scope.statement.literals.lift(ExprBinder(scope, clause::kWhere).bind_condition(syntax.where));

  // RETURNING cannot see it.
  scope.ranges.back().columns_are_visible = false;
  scope.ranges.back().name_is_visible = false;
  return bound;
}

}  // namespace sw
