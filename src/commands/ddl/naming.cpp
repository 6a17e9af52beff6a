#include "commands/ddl/naming.h"

#include <algorithm>

#include "catalog/extensions.h"
#include "catalog/triggers.h"
#include "commands/access/ownership.h"
#include "types/utf8.h"

namespace sw {
namespace {

// Shortens whichever of the first two parts is longer, until the whole fits.
std::string compose_name(std::string_view table, std::string_view columns, std::string_view label) {
  const std::size_t room = kMaxNameBytes - label.size() - (columns.empty() ? 1 : 2);
  std::size_t table_bytes = table.size();
  std::size_t column_bytes = columns.size();
  while (table_bytes + column_bytes > room) {
    --(table_bytes > column_bytes ? table_bytes : column_bytes);
  }
  std::string name(utf8_clip(table, table_bytes));
  if (!columns.empty()) name += fmt::format("_{}", utf8_clip(columns, column_bytes));
  return fmt::format("{}_{}", name, label);
}

SqlError duplicate_relation(std::string_view name) {
  return {SqlState::kDuplicateTable, fmt::format("relation \"{}\" already exists", name)};
}

}  // namespace

Lifespan lifespan_of(ast::Persistence persistence) {
  if (persistence == ast::Persistence::kTemporary) return Lifespan::kTemporary;
  return persistence == ast::Persistence::kUnlogged ? Lifespan::kUnlogged : Lifespan::kPermanent;
}

bool place_relation(Command& command, Relation& relation, const ast::QualifiedName& name,
                    Lifespan lifespan, bool if_not_exists) {
  CatalogSession& catalog = command.catalog();
  const SchemaPtr schema = catalog.creation_schema(command.resolve(name).schema, lifespan);
  if (schema->is_temporary && lifespan == Lifespan::kUnlogged) {
    throw SqlError(SqlState::kInvalidTableDefinition,
                   "only temporary relations may be created in temporary schemas");
  }
  if (!catalog.claim_name(NameSpace::kRelations, schema->oid, name.name)) {
    if (!if_not_exists) throw duplicate_relation(name.name);
    command.notice(fmt::format("relation \"{}\" already exists, skipping", name.name),
                   SqlState::kDuplicateTable);
    return false;
  }
  check_no_type_is_named(command, relation, schema->oid, name.name);
  relation.oid = command.allocate_oid();
  if (has_row_type(relation)) give_row_type(command, relation);
  relation.database = catalog.database();
  relation.parent = schema->oid;
  relation.name = name.name;
  relation.lifespan = schema->is_temporary ? Lifespan::kTemporary : lifespan;
  give_to_creator(command, relation, catalog.current_role());
  return true;
}

void place_beside(Command& command, Relation& relation, const Relation& table, std::string name) {
  command.require_create_in(table.parent);
  claim_relation_name(command, table.parent, name);
  relation.oid = command.allocate_oid();
  relation.database = table.database;
  relation.parent = table.parent;
  relation.name = std::move(name);
  relation.lifespan = table.lifespan;
  give_to_creator(command, relation, table.owner);
}

void claim_relation_name(Command& command, Oid schema, std::string_view name) {
  if (!command.catalog().claim_name(NameSpace::kRelations, schema, name))
    throw duplicate_relation(name);
}

bool has_row_type(const Relation& relation) {
  return relation.kind == ObjectKind::kTable || relation.kind == ObjectKind::kView ||
         relation.kind == ObjectKind::kComposite;
}

void give_row_type(Command& command, Relation& relation) {
  relation.row_type = command.allocate_oid();
  relation.row_array_type = command.allocate_oid();
}

void check_no_type_is_named(Command& command, const Relation& relation, Oid schema,
                            std::string_view name) {
  if (!has_row_type(relation)) return;
  if (command.latest()->find_type(schema, name) != nullptr ||
      has_extension_type(command.catalog(), schema, name)) {
    throw duplicate_type(name);
  }
}

SqlError duplicate_type(std::string_view name) {
  return {SqlState::kDuplicateObject, fmt::format("type \"{}\" already exists", name)};
}

std::string first_free_name(std::string_view table, const ast::NameList& columns,
                            std::string_view label, FunctionRef<bool(const std::string&)> is_free) {
  std::string joined;
  for (const std::string& column : columns) joined += (joined.empty() ? "" : "_") + column;
  std::string name = compose_name(table, joined, label);
  for (int number = 1; !is_free(name); ++number) {
    name = compose_name(table, joined, fmt::format("{}{}", label, number));
  }
  return name;
}

std::string choose_relation_name(Command& command, const Relation& table,
                                 const ast::NameList& columns, std::string_view label) {
  return first_free_name(table.name, columns, label, [&](const std::string& name) {
    // An index may lend its name to a constraint.
    const auto* constrained = table.as<TableEntry>();
    if (constrained != nullptr && has_constraint(command, *constrained, name)) return false;
    // Any name will do, so it is not worth waiting for one that another transaction is taking.
    return command.catalog().claim_name(NameSpace::kRelations, table.parent, name,
                                        LockWait::kNoWait);
  });
}

std::string choose_constraint_name(Command& command, const TableEntry& table,
                                   const ast::NameList& columns, std::string_view label) {
  return first_free_name(table.name, columns, label, [&](const std::string& name) {
    return !has_constraint(command, table, name);
  });
}

bool has_constraint(Command& command, const TableEntry& table, std::string_view name) {
  const auto is_named = [&](const auto& constraint) { return constraint.name == name; };
  return std::ranges::any_of(table.checks, is_named) ||
         std::ranges::any_of(table.foreign_keys, is_named) ||
         find_constraint_trigger(*command.latest(), table.oid, name) != nullptr ||
         find_key_constraint(command, table, name) != nullptr;
}

IndexPtr find_key_constraint(Command& command, const TableEntry& table, std::string_view name) {
  for (const IndexPtr& index : command.latest()->indexes_of(table.oid)) {
    if (index->constraint != IndexEntry::Constraint::kNone && index->name == name) return index;
  }
  return nullptr;
}

SqlError missing_constraint(const TableEntry& table, std::string_view name) {
  return {SqlState::kUndefinedObject,
          fmt::format("constraint \"{}\" of relation \"{}\" does not exist", name, table.name)};
}

void require_free_constraint_name(Command& command, const TableEntry& table,
                                  std::string_view name) {
  if (!has_constraint(command, table, name)) return;
  throw SqlError(
      SqlState::kDuplicateObject,
      fmt::format("constraint \"{}\" for relation \"{}\" already exists", name, table.name));
}

}  // namespace sw
