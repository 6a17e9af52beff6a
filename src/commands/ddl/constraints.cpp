#include "commands/ddl/constraints.h"

#include <algorithm>

#include "catalog/stored_expression.h"
#include "commands/ddl/exclusions.h"
#include "commands/ddl/foreign_keys.h"
#include "commands/ddl/indexes.h"
#include "commands/ddl/naming.h"

namespace sw {
namespace {

IndexEntry::Constraint constraint_kind_of(const ast::KeyConstraint& key) {
  return key.primary ? IndexEntry::Constraint::kPrimaryKey : IndexEntry::Constraint::kUnique;
}

void check_key_columns(const TableEntry& table, const ast::KeyConstraint& key) {
  for (const std::string& name : key.columns) {
    if (!table.find_column(name)) {
      throw SqlError(SqlState::kUndefinedColumn,
                     fmt::format("column \"{}\" named in key does not exist", name));
    }
    if (std::ranges::count(key.columns, name) > 1) {
      throw SqlError(SqlState::kDuplicateColumn,
                     fmt::format("column \"{}\" appears twice in {} constraint", name,
                                 key.primary ? "primary key" : "unique"));
    }
  }
}

void make_key_not_null(Command& command, const IndexEntry& index) {
  for (std::size_t i = 0; i < index.definition.shape.keys.size(); ++i) {
    set_not_null(command, index.table, index.table_column(i).value());
  }
}

void add_key_with_new_index(Command& command, Oid table_oid, const ast::KeyConstraint& key,
                            const ast::Constraint& constraint) {
  const TablePtr table = command.get<TableEntry>(table_oid);
  check_key_columns(*table, key);
  ast::CreateIndex statement{.method = "btree",
                             .include = key.include,
                             .options = key.options,
                             .unique = true,
                             .nulls_not_distinct = key.nulls_not_distinct};
  for (const std::string& column : key.columns) statement.keys.push_back({.column = column});
  IndexEntry index = define_index(command, *table, statement);
  index.constraint = constraint_kind_of(key);
  index.definition.deferral = deferral_of(constraint);
  if (key.primary) make_key_not_null(command, index);
  create_index(command, *command.get<TableEntry>(table_oid), std::move(index), constraint.name);
}

// What keeps it from enforcing a constraint, or nothing.
std::string_view flaw_as_key(const IndexEntry& index) {
  const IndexShape& shape = index.definition.shape;
  if (!shape.unique) return "is not a unique index";
  if (index.definition.predicate != nullptr) return "is a partial index";
  for (std::size_t i = 0; i < shape.keys.size(); ++i) {
    if (!index.table_column(i)) return "contains expressions";
    const KeyColumn& key = shape.keys[i].key;
    if (key.descending || key.nulls_first) return "does not have default sorting behavior";
  }
  return {};
}

IndexPtr require_index_for_key(Command& command, const TableEntry& table, const std::string& name) {
  const RelationPtr relation = command.latest()->find_relation(table.parent, name);
  if (relation == nullptr) {
    throw SqlError(SqlState::kUndefinedObject, fmt::format("index \"{}\" does not exist", name));
  }
  IndexPtr index = entry_cast<IndexEntry>(relation);
  if (index == nullptr) throw wrong_kind(*relation, ObjectKind::kIndex);
  if (index->constraint != IndexEntry::Constraint::kNone) {
    throw SqlError(SqlState::kObjectNotInPrerequisiteState,
                   fmt::format("index \"{}\" is already associated with a constraint", name));
  }
  if (index->table != table.oid) {
    throw SqlError(SqlState::kObjectNotInPrerequisiteState,
                   fmt::format("index \"{}\" does not belong to table \"{}\"", name, table.name));
  }
  if (const std::string_view flaw = flaw_as_key(*index); !flaw.empty()) {
    throw SqlError(SqlState::kWrongObjectType, fmt::format("\"{}\" {}", name, flaw))
        .detail("Cannot create a primary key or unique constraint using such an index.");
  }
  return index;
}

bool is_referenced_key(Command& command, const IndexEntry& index) {
  return std::ranges::any_of(
      command.latest()->keys_referencing(index.table),
      [&](const ReferencingKey& each) { return each.key->referenced_index == index.oid; });
}

void add_key_using_index(Command& command, Oid table_oid, const ast::KeyConstraint& key,
                         const ast::Constraint& constraint) {
  const TablePtr table = command.get<TableEntry>(table_oid);
  const IndexPtr index = require_index_for_key(command, *table, key.existing_index);
  const std::string& name = constraint.name.empty() ? index->name : constraint.name;
  require_free_constraint_name(command, *table, name);
  if (name != index->name) {
    claim_relation_name(command, table->parent, name);
    command.notice(
        fmt::format("ALTER TABLE / ADD CONSTRAINT USING INDEX will rename index \"{}\" to \"{}\"",
                    index->name, name));
  }
  if (constraint.deferrable && is_referenced_key(command, *index)) {
    throw unsupported("making an index that a foreign key refers to deferrable");
  }
  if (key.primary) make_key_not_null(command, *index);
  const CatalogSnapshotPtr before = command.latest();
  const IndexPtr changed = command.update<IndexEntry>(index->oid, [&](IndexEntry& entry) {
    entry.name = name;
    entry.constraint = constraint_kind_of(key);
    entry.constraint_oid = command.allocate_oid();
    entry.definition.deferral = deferral_of(constraint, entry.constraint_oid);
  });
  reconfigure_table(command, table_oid, before);
  // An open index keeps the definition that it was built with.
  if (constraint.deferrable) rebuild_index(command, *changed);
}

void add_key(Command& command, Oid table, const ast::Constraint& constraint,
             const ast::KeyConstraint& key) {
  if (key.primary) require_no_primary_key(command, table);
  if (key.existing_index.empty()) {
    add_key_with_new_index(command, table, key, constraint);
  } else {
    add_key_using_index(command, table, key, constraint);
  }
}

void add_check(Command& command, Oid table_oid, const ast::Constraint& constraint,
               const ast::Expr& condition) {
  const TablePtr table = command.get<TableEntry>(table_oid);
  CheckConstraint check{
      .oid = command.allocate_oid(),
      .name = constraint.name,
      .condition = bind_expression(condition, ExprUse::kCheck, scope_of(*table), command.binding()),
      .is_validated = !constraint.not_valid};
  if (check.name.empty()) {
    const std::vector<ColumnNo> used = to_numbers(columns_used_by(check.condition));
    ast::NameList columns;
    if (used.size() == 1) columns.push_back(table->columns[used.front()].name);
    check.name = choose_constraint_name(command, *table, columns, "check");
  }
  require_free_constraint_name(command, *table, check.name);
  command.update<TableEntry>(table_oid, [&](TableEntry& entry) {
    entry.checks.push_back(std::move(check));
    sort_checks(entry);
  });
}

// Checks, the primary key, other keys, and last the foreign keys that may refer to those.
int creation_rank(const ast::Constraint& constraint) {
  if (std::holds_alternative<ast::CheckConstraint>(constraint.node)) return 0;
  if (const auto* key = std::get_if<ast::KeyConstraint>(&constraint.node)) {
    return key->primary ? 1 : 2;
  }
  return std::holds_alternative<ast::ExclusionConstraint>(constraint.node) ? 2 : 3;
}

// Whether `later` is a UNIQUE that says nothing that `earlier` does not.
bool repeats_key(const ast::Constraint& later, const ast::Constraint& earlier) {
  const auto* left = std::get_if<ast::KeyConstraint>(&later.node);
  const auto* right = std::get_if<ast::KeyConstraint>(&earlier.node);
  return left != nullptr && right != nullptr && !left->primary && left->columns == right->columns &&
         left->include == right->include && left->nulls_not_distinct == right->nulls_not_distinct &&
         later.deferrable == earlier.deferrable &&
         later.initially_deferred == earlier.initially_deferred;
}

}  // namespace

std::optional<Deferral> deferral_of(const ast::Constraint& constraint, Oid oid) {
  if (!constraint.deferrable) return std::nullopt;
  return Deferral{oid, constraint.initially_deferred};
}

LockMode lock_needed_to_add(const ast::Constraint& constraint) {
  // A primary key takes a stronger lock later, if it has to make a column NOT NULL.
  if (std::holds_alternative<ast::KeyConstraint>(constraint.node)) return kIndexChangeLock;
  if (std::holds_alternative<ast::ExclusionConstraint>(constraint.node)) return kIndexChangeLock;
  if (std::holds_alternative<ast::ForeignKeyConstraint>(constraint.node)) return kForeignKeyLock;
  return LockMode::kAccessExclusive;
}

void add_constraint(Command& command, Oid table, const ast::Constraint& constraint) {
  if (const auto* key = std::get_if<ast::KeyConstraint>(&constraint.node)) {
    add_key(command, table, constraint, *key);
  } else if (const auto* check = std::get_if<ast::CheckConstraint>(&constraint.node)) {
    add_check(command, table, constraint, *check->condition);
  } else if (const auto* foreign = std::get_if<ast::ForeignKeyConstraint>(&constraint.node)) {
    add_foreign_key(command, table, constraint, *foreign);
  } else {
    add_exclusion(command, table, constraint, std::get<ast::ExclusionConstraint>(constraint.node));
  }
}

std::vector<ast::Constraint> in_creation_order(std::vector<ast::Constraint> constraints) {
  std::ranges::stable_sort(constraints, {}, creation_rank);
  std::vector<ast::Constraint> distinct;
  for (ast::Constraint& constraint : constraints) {
    const auto same = std::ranges::find_if(
        distinct, [&](const ast::Constraint& earlier) { return repeats_key(constraint, earlier); });
    if (same == distinct.end()) {
      distinct.push_back(std::move(constraint));
    } else if (same->name.empty()) {
      same->name = constraint.name;
    }
  }
  return distinct;
}

void require_no_primary_key(Command& command, Oid table) {
  if (command.latest()->primary_key_of(table) == nullptr) return;
  throw SqlError(SqlState::kInvalidTableDefinition,
                 fmt::format("multiple primary keys for table \"{}\" are not allowed",
                             command.get<TableEntry>(table)->name));
}

void set_not_null(Command& command, Oid table, ColumnNo column) {
  if (command.get<TableEntry>(table)->columns[column].not_null) return;
  command.catalog().lock_relation(table, LockMode::kAccessExclusive);
  command.update<TableEntry>(table,
                             [&](TableEntry& entry) { entry.columns[column].not_null = true; });
}

void sort_checks(TableEntry& table) { std::ranges::sort(table.checks, {}, &CheckConstraint::name); }

}  // namespace sw
