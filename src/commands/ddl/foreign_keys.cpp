#include "commands/ddl/foreign_keys.h"

#include <algorithm>

#include <fmt/format.h>

#include "catalog/extensions.h"
#include "commands/ddl/columns.h"
#include "commands/ddl/naming.h"
#include "commands/inner_query.h"
#include "expr/cast.h"
#include "parser/parser.h"
#include "table/table.h"
#include "types/quoting.h"

namespace sw {
namespace {

constexpr SqlState kInvalidForeignKey = sql_state("42830");

SqlError invalid_foreign_key(std::string message) {
  return {kInvalidForeignKey, std::move(message)};
}

ForeignKey::Action action_of(ast::ForeignKeyConstraint::Action action) {
  using From = ast::ForeignKeyConstraint::Action;
  switch (action) {
    case From::kRestrict:
      return ForeignKey::Action::kRestrict;
    case From::kCascade:
      return ForeignKey::Action::kCascade;
    case From::kSetNull:
      return ForeignKey::Action::kSetNull;
    case From::kSetDefault:
      return ForeignKey::Action::kSetDefault;
    case From::kNoAction:
      break;
  }
  return ForeignKey::Action::kNoAction;
}

std::vector<ColumnNo> foreign_key_columns(const TableEntry& table, const ast::NameList& names) {
  std::vector<ColumnNo> numbers;
  for (const std::string& name : names) {
    refuse_system_column(name, "make a foreign key of");
    const std::optional<ColumnNo> number = table.find_column(name);
    if (!number) {
      throw SqlError(
          SqlState::kUndefinedColumn,
          fmt::format("column \"{}\" referenced in foreign key constraint does not exist", name));
    }
    numbers.push_back(*number);
  }
  return numbers;
}

// Empty unless it makes plain columns unique in the whole table.
std::vector<ColumnNo> unique_columns_of(const IndexEntry& index) {
  if (!index.definition.shape.unique || index.definition.predicate != nullptr) return {};
  std::vector<ColumnNo> columns;
  for (std::size_t i = 0; i < index.definition.shape.keys.size(); ++i) {
    const std::optional<ColumnNo> column = index.table_column(i);
    if (!column) return {};
    columns.push_back(*column);
  }
  return columns;
}

SqlError deferrable_key_error(std::string_view kind, const TableEntry& referenced) {
  return {
      SqlState::kObjectNotInPrerequisiteState,
      fmt::format("cannot use a deferrable {} for referenced table \"{}\"", kind, referenced.name)};
}

void find_referenced_key(Command& command, const TableEntry& referenced, const ast::NameList& names,
                         ForeignKey& key) {
  key.referenced_table = referenced.oid;
  if (names.empty()) {
    const IndexPtr primary = command.latest()->primary_key_of(referenced.oid);
    if (primary == nullptr) {
      throw SqlError(
          SqlState::kUndefinedObject,
          fmt::format("there is no primary key for referenced table \"{}\"", referenced.name));
    }
    if (primary->definition.deferral) throw deferrable_key_error("primary key", referenced);
    key.referenced_index = primary->oid;
    key.referenced_columns = unique_columns_of(*primary);
    return;
  }
  key.referenced_columns = foreign_key_columns(referenced, names);
  bool has_deferrable = false;
  for (const IndexPtr& index : command.latest()->indexes_of(referenced.oid)) {
    if (!std::ranges::is_permutation(unique_columns_of(*index), key.referenced_columns)) continue;
    has_deferrable = index->definition.deferral.has_value();
    if (has_deferrable) continue;
    key.referenced_index = index->oid;
    return;
  }
  if (has_deferrable) throw deferrable_key_error("unique constraint", referenced);
  throw invalid_foreign_key(
      fmt::format("there is no unique constraint matching given keys for referenced table \"{}\"",
                  referenced.name));
}

void choose_set_columns(const TableEntry& table, const ast::NameList& names, ForeignKey& key) {
  for (const ColumnNo column : foreign_key_columns(table, names)) {
    if (std::ranges::count(key.columns, column) == 0) {
      throw SqlError(SqlState::kInvalidColumnReference,
                     fmt::format("column \"{}\" referenced in ON DELETE SET action must be part of "
                                 "foreign key",
                                 table.columns[column].name));
    }
    if (std::ranges::count(key.set_columns, column) == 0) key.set_columns.push_back(column);
  }
}

// A row must not outlive the one that it refers to.
void check_lifespans(const TableEntry& table, const TableEntry& referenced) {
  if (table.lifespan == referenced.lifespan) return;
  if (table.lifespan == Lifespan::kUnlogged && referenced.lifespan == Lifespan::kPermanent) return;
  std::string_view rule = "permanent tables may reference only permanent";
  if (table.lifespan == Lifespan::kTemporary)
    rule = "temporary tables may reference only temporary";
  if (table.lifespan == Lifespan::kUnlogged) {
    rule = "unlogged tables may reference only permanent or unlogged";
  }
  throw SqlError(SqlState::kInvalidTableDefinition, fmt::format("constraints on {} tables", rule));
}

void check_actions_on_generated_columns(const TableEntry& table, const ForeignKey& key) {
  const auto is_generated = [&](ColumnNo column) {
    return table.columns[column].generated != nullptr;
  };
  if (std::ranges::none_of(key.columns, is_generated)) return;
  const bool update_writes = key.on_update >= ForeignKey::Action::kCascade;
  if (!update_writes && key.on_delete <= ForeignKey::Action::kCascade) return;
  throw SqlError(
      SqlState::kSyntaxError,
      fmt::format("invalid ON {} action for foreign key constraint containing generated column",
                  update_writes ? "UPDATE" : "DELETE"));
}

// The type's own, although the search path may find another or none.
std::string equality_of_keys(const CatalogSession& session, const Type& type) {
  const Extension* extension = type.is_array() ? nullptr : extension_of(type.oid());
  if (extension == nullptr) return "=";
  return fmt::format("OPERATOR({})", in_schema_of(session, *extension, "="));
}

// Selects the key of one row that breaks the constraint.
std::string orphan_query(CatalogSession& session, const TableEntry& table, const ForeignKey& key) {
  const CatalogSnapshot& catalog = *session.latest();
  const TablePtr referenced = catalog.find<TableEntry>(key.referenced_table);
  const auto name_of = [&](const TableEntry& entry) {
    return quote_identifier(catalog.schema_name_of(entry)) + "." + quote_identifier(entry.name);
  };
  std::vector<std::string> children;
  std::vector<std::string> matches;
  std::string parent;
  for (std::size_t i = 0; i < key.columns.size(); ++i) {
    children.push_back("child." + quote_identifier(table.columns[key.columns[i]].name));
    const Column& column = referenced->columns[key.referenced_columns[i]];
    parent = "parent." + quote_identifier(column.name);
    matches.push_back(fmt::format("{} {} {}", parent, equality_of_keys(session, *column.type.type),
                                  children.back()));
  }
  return fmt::format(
      "SELECT {} FROM {} child LEFT JOIN {} parent ON {} "
      "WHERE {} IS NULL AND ({} IS NOT NULL) LIMIT 1",
      fmt::join(children, ", "), name_of(table), name_of(*referenced), fmt::join(matches, " AND "),
      parent, fmt::join(children, key.match_full ? " IS NOT NULL OR " : " IS NOT NULL AND "));
}

std::string describe_orphan(Command& command, const TableEntry& table, const ForeignKey& key,
                            Row values) {
  if (std::ranges::any_of(values, &Value::is_null)) {
    return "MATCH FULL does not allow mixing of null and nonnull key values.";
  }
  std::vector<std::string> names;
  std::vector<std::string> texts;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Column& column = table.columns[key.columns[i]];
    names.push_back(column.name);
    texts.push_back(to_text(*column.type.type, values[i], command.eval().format));
  }
  return fmt::format("Key ({})=({}) is not present in table \"{}\".", fmt::join(names, ", "),
                     fmt::join(texts, ", "), command.get<TableEntry>(key.referenced_table)->name);
}

}  // namespace

void add_foreign_key(Command& command, Oid table_oid, const ast::Constraint& constraint,
                     const ast::ForeignKeyConstraint& definition) {
  const TablePtr referenced = require_table(command.open_relation_for(
      privilege::kReferences, definition.referenced_table, kForeignKeyLock));
  const TablePtr table = command.get<TableEntry>(table_oid);
  check_lifespans(*table, *referenced);

  ForeignKey key{.oid = command.allocate_oid(),
                 .name = constraint.name,
                 .columns = foreign_key_columns(*table, definition.columns),
                 .on_update = action_of(definition.on_update),
                 .on_delete = action_of(definition.on_delete),
                 .match_full = definition.match_full,
                 .is_deferrable = constraint.deferrable,
                 .is_initially_deferred = constraint.initially_deferred,
                 .is_validated = !constraint.not_valid};
  if (key.name.empty()) {
    key.name = choose_constraint_name(command, *table, definition.columns, "fkey");
  }
  require_free_constraint_name(command, *table, key.name);
  choose_set_columns(*table, definition.set_columns, key);
  find_referenced_key(command, *referenced, definition.referenced_columns, key);
  if (key.columns.size() != key.referenced_columns.size()) {
    throw invalid_foreign_key(
        "number of referencing and referenced columns for foreign key disagree");
  }
  check_foreign_key_types(command, *table, key);
  check_actions_on_generated_columns(*table, key);
  command.update<TableEntry>(table_oid,
                             [&](TableEntry& entry) { entry.foreign_keys.push_back(key); });
}

void check_foreign_key_types(Command& command, const TableEntry& table, const ForeignKey& key) {
  const TablePtr referenced = command.get<TableEntry>(key.referenced_table);
  for (std::size_t i = 0; i < key.columns.size(); ++i) {
    const Column& child = table.columns[key.columns[i]];
    const Column& parent = referenced->columns[key.referenced_columns[i]];
    const Type& from = *child.type.type;
    const Type& to = *parent.type.type;
    if (from.key_family() == to.key_family() || can_cast(from, to, CastContext::kImplicit))
      continue;
    throw SqlError(SqlState::kDatatypeMismatch,
                   fmt::format("foreign key constraint \"{}\" cannot be implemented", key.name))
        .detail(fmt::format("Key columns \"{}\" and \"{}\" are of incompatible types: {} and {}.",
                            child.name, parent.name, from.display_name(), to.display_name()));
  }
}

void validate_foreign_key(Command& command, const TableEntry& table, const ForeignKey& key) {
  if (table.table->page_count() == 0) return;
  const std::string text = orphan_query(command.catalog(), table, key);
  // The REFERENCES privilege is enough to learn whether a key is there.
  const auto query = bind_inner_query(command, *parse(text).front(), QueryAuthor::kSystem);
  query->run(Snapshot::Age::kLatest, [&](Row values) {
    throw SqlError(
        SqlState::kForeignKeyViolation,
        fmt::format("insert or update on table \"{}\" violates foreign key constraint \"{}\"",
                    table.name, key.name))
        .detail(describe_orphan(command, table, key, values))
        .table(command.latest()->schema_name_of(table), table.name)
        .constraint(key.name);
  });
}

}  // namespace sw
