#include "binder/query/ranges.h"

#include <algorithm>

#include "base/scope_exit.h"
#include "binder/expr/inspection.h"
#include "binder/query/query_draft.h"
#include "binder/query/row_locks.h"
#include "catalog/catalog_session.h"
#include "parser/ast/statement.h"
#include "parser/parser.h"
#include "types/quoting.h"

namespace sw {
namespace {

bool is_written_as(const ViewSource& source, const ast::QualifiedName& name) {
  return source.schema == name.schema && source.name == name.name;
}

NamedRelation open_view_source(const ViewEntry& view, const ast::QualifiedName& name, LockMode mode,
                               CatalogSession& catalog) {
  for (const ViewSource& source : view.sources) {
    if (!is_written_as(source, name)) continue;
    if (RelationPtr relation = catalog.lock_relation(source.relation, mode)) {
      std::vector<std::string> names = source.column_names;
      names.resize(relation->columns.size());
      return {std::move(relation), std::move(names)};
    }
  }
  throw SqlError(
      SqlState::kUndefinedTable,
      fmt::format("relation \"{}\" of view \"{}\" does not exist", spell(name), view.name));
}

void record_view_source(const ast::TableRef& reference, const NamedRelation& named,
                        std::vector<ViewSource>& sources) {
  const ast::QualifiedName& name = reference.name;
  auto source = std::ranges::find_if(
      sources, [&](const ViewSource& other) { return is_written_as(other, name); });
  if (source == sources.end()) {
    source = sources.insert(source, {.schema = name.schema,
                                     .name = name.name,
                                     .relation = named.relation->oid,
                                     .column_names = named.column_names});
  }
  // A named window is bound once for each use.
  if (std::ranges::count(source->offsets, name.offset) > 0) return;
  source->offsets.push_back(name.offset);
  if (!reference.alias.name.empty()) source->aliased_offsets.push_back(name.offset);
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

FromRange range_named_after(const Relation& relation, const ast::TableRef& reference,
                            const StatementState& statement) {
  // Within a view, names mean what they did when it was made.
  const bool is_remembered = !statement.open_views.empty() && !reference.name.schema.empty();
  return {.name = reference.name.name,
          .schema = is_remembered ? reference.name.schema
                                  : statement.context.catalog.snapshot()->schema_name_of(relation)};
}

ColumnLineage lineage_of_column(const Relation& relation, std::size_t number) {
  return {.table = relation.oid, .number = static_cast<std::int16_t>(number + 1)};
}

QueryDraft expand_view(const ViewEntry& view, std::optional<RowLock> lock,
                       StatementState& statement) {
  const auto is_same = [&](const ViewEntry* open) { return open->oid == view.oid; };
  if (std::ranges::any_of(statement.open_views, is_same)) {
    throw SqlError(
        SqlState::kInvalidObjectDefinition,
        fmt::format("infinite recursion detected in rules for relation \"{}\"", view.name));
  }
  const std::vector<ast::StatementPtr> parsed = parse(view.query);
  const ast::Select* select = parsed.size() == 1 ? parsed.front()->as<ast::Select>() : nullptr;
  if (select == nullptr) throw corrupted(fmt::format("view \"{}\" has no query", view.name));

  statement.open_views.push_back(&view);
  const bool was_foreign = statement.literals.set_in_foreign_text(true);
  const ScopeExit close_view([&] {
    statement.literals.set_in_foreign_text(was_foreign);
    statement.open_views.pop_back();
  });
  QueryDraft draft = draft_query(*select, statement, nullptr, {.inherited_lock = lock});
  finish_query(draft, statement);
  if (draft.outputs.size() != view.columns.size()) {
    throw corrupted(fmt::format("view \"{}\" does not match its query", view.name));
  }
  for (QueryDraft::Output& output : draft.outputs) output.source = nullptr;
  return draft;
}

FromItemPtr bind_view_reference(const NamedRelation& named, const ast::TableRef& reference,
                                std::optional<RowLock> lock, Scope& scope) {
  StatementState& statement = scope.statement;
  const ViewEntry& view = *named.relation->as<ViewEntry>();
  const QueryDraft draft = expand_view(view, lock, statement);

  FromRange range = range_named_after(view, reference, statement);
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
  return make_from_item(SubquerySource{draft.query, added.name});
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
  return scope.ranges.emplace_back(std::move(range));
}

NamedRelation open_relation(const ast::TableRef& reference, LockMode mode,
                            StatementState& statement) {
  const ast::QualifiedName& name = reference.name;
  CatalogSession& catalog = statement.context.catalog;
  NamedRelation named;
  if (statement.open_views.empty()) {
    check_database_of(name, statement.context);
    named.relation = catalog.require_relation({name.schema, name.name, name.offset}, mode);
    for (const Column& column : named.relation->columns) named.column_names.push_back(column.name);
    if (statement.defined_view != nullptr) {
      record_view_source(reference, named, statement.defined_view->sources);
    }
  } else {
    named = open_view_source(*statement.open_views.back(), name, mode, catalog);
  }
  if (named.relation->kind == ObjectKind::kIndex) {
    throw SqlError(SqlState::kWrongObjectType, fmt::format("\"{}\" is an index", name.name))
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

  FromRange range = range_named_after(relation, reference, statement);
  for (std::size_t i = 0; i < relation.columns.size(); ++i) {
    const ColumnId id = statement.add_column({}, lineage_of_column(relation, i));
    if (relation.columns[i].is_dropped || named.column_names[i].empty()) continue;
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
  if (lock) {
    if (named.relation->kind != ObjectKind::kTable) {
      throw SqlError(SqlState::kWrongObjectType,
                     fmt::format("cannot lock rows in {} \"{}\"", to_string(named.relation->kind),
                                 named.relation->name));
    }
    table.lock = lock;
    scope.statement.result.writes = true;
  }
  return make_from_item(std::move(table));
}

}  // namespace sw
