#include "binder/query/ranges.h"

#include <algorithm>

#include "binder/expr/inspection.h"
#include "binder/query/query_draft.h"
#include "binder/query/row_locks.h"
#include "binder/rewriter.h"
#include "binder/view/outline_names.h"
#include "binder/view/resolutions.h"
#include "catalog/catalog_session.h"
#include "parser/ast/statement.h"
#include "types/quoting.h"

namespace sw {
namespace {

// Format 1 kept the name of each column as it was when the view was made. One that has been dropped
// since still counts, for an alias that renames columns by position.
NamedRelation open_former_source(const FormerViewText& former, const ast::QualifiedName& name,
                                 LockMode mode, CatalogSession& catalog) {
  const FormerViewText::Name* source = find_former_name(former.relations, name);
  NamedRelation named{source == nullptr ? nullptr : catalog.lock_relation(source->object, mode)};
  if (named.relation == nullptr) return named;
  named.column_names = source->columns;
  named.column_names.resize(named.relation->columns.size());
  return named;
}

NamedRelation find_named_relation(const ast::QualifiedName& name, LockMode mode,
                                  const StatementState& statement) {
  CatalogSession& catalog = statement.context.catalog;
  NamedRelation named;
  if (const ViewQuery* view = statement.view_query()) {
    const Oid relation = view->ranges.at(outline_position(name.name).value()).relation;
    named.relation = catalog.lock_relation(relation, mode);
  } else if (statement.former_view != nullptr) {
    return open_former_source(*statement.former_view, name, mode, catalog);
  } else {
    check_database_of(name, statement.context);
    named.relation = catalog.require_relation({name.schema, name.name, name.offset}, mode);
  }
  if (named.relation == nullptr) return named;
  for (const Column& column : named.relation->columns) named.column_names.push_back(column.name);
  return named;
}

// An outline reads columns by number. Whole rows keep the names.
void number_columns(FromRange& range) {
  const bool has_field_names = !range.field_names.empty();
  for (std::size_t i = 0; i < range.columns.size(); ++i) {
    if (!has_field_names) range.field_names.push_back(range.columns[i].name);
    range.columns[i].name = std::to_string(range.number_of(i));
  }
}

// Whether the planner can use the index only by comparing constants of the query with its own.
bool has_constant(const Expr& expr) {
  bool found = false;
  walk(expr, [&](const Expr& node) { found = found || node.as<ConstantNode>() != nullptr; });
  return found;
}

void pin_literals_for_indexes(const TableSource& table, StatementState& statement) {
  const auto pin_columns_of = [&](const ExprPtr& expr) {
    if (expr == nullptr || !has_constant(*expr)) return;
    for_each_column(*expr, [&](ColumnId number, ColumnType) {
      statement.literals.pin_conditions_on(table.first_id + number);
    });
  };
  for (const IndexPtr& index :
       statement.context.catalog.snapshot()->indexes_of(table.relation->oid)) {
    pin_columns_of(index->definition.predicate);
    for (const ExprPtr& value : index->definition.values) {
      pin_columns_of(value);
      for_each_column(*value, [&](ColumnId number, ColumnType) {
        statement.literals.pin_patterns_on(table.first_id + number);
      });
    }
  }
}

FromRange range_named_after(const RelationPtr& relation, const ast::TableRef& reference,
                            const StatementState& statement) {
  const bool is_remembered = statement.former_view != nullptr && !reference.name.schema.empty();
  return {.name = reference.name.name,
          .schema = is_remembered ? reference.name.schema
                                  : statement.context.catalog.snapshot()->schema_name_of(*relation),
          .relation = relation};
}

ColumnLineage lineage_of_column(const Relation& relation, std::size_t number) {
  return {.table = relation.oid, .number = static_cast<std::int16_t>(number + 1)};
}

FromItemPtr bind_view_reference(const NamedRelation& named, const ast::TableRef& reference,
                                std::optional<RowLock> lock, Scope& scope) {
  StatementState& statement = scope.statement;
  const ViewEntry& view = *named.relation->as<ViewEntry>();
  const auto [draft, is_security_barrier] =
      statement.context.rewriter.expand(view, lock, statement);
  if (draft.outputs.size() != view.columns.size()) {
    throw corrupted(fmt::format("view \"{}\" does not match its query", view.name));
  }

  FromRange range = range_named_after(named.relation, reference, statement);
  range.query = draft.query;
  for (std::size_t i = 0; i < view.columns.size(); ++i) {
    ColumnLineage& lineage = statement.lineage[draft.query->targets[i].id];
    lineage.table = view.oid;
    lineage.number = lineage_of_column(view, i).number;
    if (named.column_names[i].empty()) continue;
    range.field_names.push_back(named.column_names[i]);
    range.columns.push_back({named.column_names[i], draft.reference_to(i)});
  }
  const FromRange& added = add_range(std::move(range), reference.alias, scope);
  return make_from_item(SubquerySource{draft.query, added.name, is_security_barrier});
}

}  // namespace

FromRange& add_range(FromRange range, const ast::Alias& alias, Scope& scope) {
  if (!alias.name.empty()) {
    range.hidden_name = std::exchange(range.name, alias.name);
    range.schema.clear();
  }
  if (alias.columns.size() > range.columns.size()) {
    throw SqlError(SqlState::kInvalidColumnReference,
                   fmt::format("table \"{}\" has {} columns available but {} columns specified",
                               range.name, range.columns.size(), alias.columns.size()));
  }
  for (std::size_t i = 0; i < alias.columns.size(); ++i) range.columns[i].name = alias.columns[i];

  const std::string prefix = quote_identifier(range.name) + ".";
  for (const RangeColumn& column : range.columns) {
    const auto* node = column.value->as<ColumnNode>();
    if (node == nullptr) continue;
    std::string& shown = scope.statement.result.column_names[node->id];
    if (shown.empty()) shown = prefix + quote_identifier(column.name);
  }
  range.is_nullable = scope.in_nullable_side;
  range.syntax = &alias;
  if (Resolutions* resolutions = scope.statement.resolutions) resolutions->note_range(range, alias);
  if (scope.statement.view_query() != nullptr) number_columns(range);
  return scope.ranges.emplace_back(std::move(range));
}

NamedRelation open_relation(const ast::TableRef& reference, LockMode mode,
                            StatementState& statement) {
  const ast::QualifiedName& name = reference.name;
  NamedRelation named = find_named_relation(name, mode, statement);
  if (named.relation == nullptr) {
    throw SqlError(SqlState::kUndefinedTable, "a relation that a view reads does not exist");
  }
  if (named.relation->kind == ObjectKind::kIndex) {
    throw SqlError(SqlState::kWrongObjectType, fmt::format("\"{}\" is an index", name.name))
        .at(name.offset);
  }
  if (named.relation->kind == ObjectKind::kComposite) {
    throw SqlError(SqlState::kWrongObjectType, fmt::format("\"{}\" is a composite type", name.name))
        .at(name.offset);
  }
  statement.note_lock(named.relation->oid, mode);
  return named;
}

TableSource add_table_range(const NamedRelation& named, const ast::TableRef& reference,
                            Scope& scope) {
  StatementState& statement = scope.statement;
  const Relation& relation = *named.relation;
  TableSource table{.relation = named.relation,
                    .alias = reference.alias.name.empty() ? relation.name : reference.alias.name,
                    .first_id = static_cast<ColumnId>(statement.lineage.size()),
                    .column_count = static_cast<ColumnNo>(relation.columns.size())};

  FromRange range = range_named_after(named.relation, reference, statement);
  for (std::size_t i = 0; i < relation.columns.size(); ++i) {
    const ColumnId id = statement.add_column({}, lineage_of_column(relation, i));
    if (named.column_names[i].empty()) continue;
    range.field_names.push_back(named.column_names[i]);
    range.columns.push_back({named.column_names[i], make_column(relation.columns[i].type, id)});
  }
  for (ColumnId i = 0; i < kSystemColumnCount; ++i) statement.add_column();
  range.table = table;
  add_range(std::move(range), reference.alias, scope);
  if (relation.kind == ObjectKind::kTable) pin_literals_for_indexes(table, statement);
  return table;
}

FromItemPtr bind_relation_reference(const ast::TableRef& reference, Scope& scope) {
  const std::string& name =
      reference.alias.name.empty() ? reference.name.name : reference.alias.name;
  const std::optional<RowLock> lock = row_lock_for(scope, name);
  const NamedRelation named = open_relation(
      reference, lock ? LockMode::kRowShare : LockMode::kAccessShare, scope.statement);
  scope.statement.note_privileges(named.relation->oid,
                                  privilege::kSelect | (lock ? privilege::kUpdate : 0));
  if (lock) check_lockable_side(scope, *lock);
  if (named.relation->kind == ObjectKind::kView) {
    return bind_view_reference(named, reference, lock, scope);
  }

  TableSource table = add_table_range(named, reference, scope);
  const ObjectKind kind = named.relation->shown_kind();
  if (kind == ObjectKind::kMaterializedView) {
    scope.statement.result.materialized_views.push_back(entry_cast<TableEntry>(named.relation));
  }
  if (lock) {
    if (kind != ObjectKind::kTable) {
      throw SqlError(
          SqlState::kWrongObjectType,
          fmt::format("cannot lock rows in {} \"{}\"", to_string(kind), named.relation->name));
    }
    table.lock = lock;
    scope.statement.result.writes = true;
  }
  return make_from_item(std::move(table));
}

}  // namespace sw
