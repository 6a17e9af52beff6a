// RENAME and SET SCHEMA. Objects refer to each other by oid, so nothing else has to change.
#include "catalog/triggers.h"
#include "commands/access/roles.h"
#include "commands/ddl/columns.h"
#include "commands/ddl/constraints.h"
#include "commands/ddl/databases.h"
#include "commands/ddl/extended_statistics.h"
#include "commands/ddl/extensions.h"
#include "commands/ddl/indexes.h"
#include "commands/ddl/naming.h"
#include "commands/ddl/object_lookup.h"
#include "commands/ddl/schemas.h"
#include "commands/ddl/sequences.h"
#include "commands/ddl/text_search.h"
#include "commands/ddl/types.h"
#include "commands/routines/routine_lookup.h"
#include "commands/statements.h"

namespace sw {
namespace {

void set_object_name(Command& command, Oid oid, const std::string& name) {
  command.update_object(oid, [&](CatalogObject& object) { object.name = name; });
}

// Lets the open table and its indexes use the new names in their errors.
void announce_names(Command& command, const Relation& relation, const CatalogSnapshotPtr& before) {
  if (relation.kind == ObjectKind::kTable) reconfigure_table(command, relation.oid, before);
  if (const auto* index = relation.as<IndexEntry>())
    reconfigure_table(command, index->table, before);
}

void rename_relation(Command& command, const Relation& relation, const std::string& name) {
  command.require_create_in(relation.parent);
  claim_relation_name(command, relation.parent, name);
  check_no_type_is_named(command, relation, relation.parent, name);
  const auto* index = relation.as<IndexEntry>();
  if (index != nullptr && index->constraint != IndexEntry::Constraint::kNone) {
    require_free_constraint_name(command, *command.get<TableEntry>(index->table), name);
  }
  set_object_name(command, relation.oid, name);
}

void rename_column(Command& command, const Relation& relation, const std::string& old_name,
                   const std::string& name) {
  if (relation.kind != ObjectKind::kTable && relation.kind != ObjectKind::kView) {
    throw wrong_kind(relation, ObjectKind::kTable);
  }
  const ColumnNo number = require_column(relation, old_name);
  if (relation.kind == ObjectKind::kTable) check_column_name(name);
  if (relation.find_column(name)) {
    throw SqlError(
        SqlState::kDuplicateColumn,
        fmt::format("column \"{}\" of relation \"{}\" already exists", name, relation.name));
  }
  command.update_relation(relation.oid,
                          [&](Relation& entry) { entry.columns[number].name = name; });
}

void rename_constraint(Command& command, const TableEntry& table, const std::string& old_name,
                       const std::string& name) {
  if (!has_constraint(command, table, old_name)) throw missing_constraint(table, old_name);
  if (const IndexPtr index = find_key_constraint(command, table, old_name)) {
    rename_relation(command, *index, name);
    return;
  }
  require_free_constraint_name(command, table, name);
  if (const TriggerPtr trigger = find_constraint_trigger(*command.latest(), table.oid, old_name)) {
    command.update<TriggerEntry>(trigger->oid,
                                 [&](TriggerEntry& entry) { entry.constraint_name = name; });
    return;
  }
  command.update<TableEntry>(table.oid, [&](TableEntry& entry) {
    for (CheckConstraint& check : entry.checks) {
      if (check.name == old_name) check.name = name;
    }
    for (ForeignKey& key : entry.foreign_keys) {
      if (key.name == old_name) key.name = name;
    }
    sort_checks(entry);
  });
}

void rename_within_relation(const ast::Rename& statement, Command& command) {
  const ast::ObjectRef& object = statement.object;
  const RelationPtr relation =
      command.open_relation(object.name, LockMode::kAccessExclusive, statement.if_exists);
  if (relation == nullptr) return;
  check_kind_for_alter(*relation, object.kind);
  const CatalogSnapshotPtr before = command.latest();
  if (object.kind == ast::ObjectKind::kColumn) {
    rename_column(command, *relation, object.member, statement.new_name);
  } else if (object.kind == ast::ObjectKind::kConstraint) {
    rename_constraint(command, *require_table(relation), object.member, statement.new_name);
  } else {
    rename_relation(command, *relation, statement.new_name);
  }
  announce_names(command, *relation, before);
}

void rename_schema(Command& command, const std::string& old_name, const std::string& name) {
  const SchemaPtr schema = entry_cast<SchemaEntry>(open_object(
      command, ast::ObjectKind::kSchema, {.name = old_name}, LockMode::kAccessExclusive));
  if (schema->is_temporary) throw unsupported("renaming a temporary schema");
  claim_schema_name(command, name);
  set_object_name(command, schema->oid, name);
}

void rename_database(Command& command, const std::string& old_name, const std::string& name) {
  const DatabasePtr database = open_database(command, old_name, LockMode::kAccessExclusive);
  claim_database_name(command, name);
  if (database->oid == command.catalog().database()) {
    throw SqlError(SqlState::kFeatureNotSupported, "current database cannot be renamed");
  }
  wait_until_unused(command, *database);
  set_object_name(command, database->oid, name);
}

void move_to_schema(Command& command, const Relation& relation, const SchemaEntry& schema) {
  if (!command.catalog().claim_name(NameSpace::kRelations, schema.oid, relation.name)) {
    throw SqlError(
        SqlState::kDuplicateTable,
        fmt::format("relation \"{}\" already exists in schema \"{}\"", relation.name, schema.name));
  }
  check_no_type_is_named(command, relation, schema.oid, relation.name);
  command.update_relation(relation.oid, [&](Relation& entry) { entry.parent = schema.oid; });
}

void check_may_move(const Relation& relation) {
  if (relation.kind == ObjectKind::kIndex) {
    throw SqlError(SqlState::kWrongObjectType,
                   fmt::format("cannot change schema of index \"{}\"", relation.name))
        .hint("Change the schema of the table instead.");
  }
  const auto* sequence = relation.as<SequenceEntry>();
  if (sequence != nullptr && sequence->owning_table != kNoOid) {
    throw SqlError(SqlState::kFeatureNotSupported,
                   "cannot move an owned sequence into another schema");
  }
}

void move_type_to_schema(const ast::SetSchema& statement, Command& command) {
  const ObjectPtr type =
      open_object(command, statement.object.kind, statement.object.name, kAttributeLock);
  const SchemaPtr schema =
      command.catalog().creation_schema(statement.schema, Lifespan::kPermanent);
  if (schema->oid != type->parent) move_type(command, type->oid, schema->oid, type->name);
}

}  // namespace

std::string execute(const ast::Rename& statement, Command& command) {
  const ast::ObjectKind kind = statement.object.kind;
  std::string tag = fmt::format("ALTER {}", keyword_of(kind));
  if (kind == ast::ObjectKind::kSchema) {
    rename_schema(command, statement.object.name.name, statement.new_name);
  } else if (is_search_kind(kind)) {
    rename_search_object(command, statement);
  } else if (kind == ast::ObjectKind::kDatabase) {
    rename_database(command, statement.object.name.name, statement.new_name);
  } else if (has_signature(kind)) {
    move_callable(command, statement.object, nullptr, &statement.new_name);
  } else if (kind == ast::ObjectKind::kStatistics) {
    move_statistics(command, statement.object.name, "", statement.new_name);
  } else if (kind == ast::ObjectKind::kRole) {
    rename_role(command, statement.object.name.name, statement.new_name);
  } else if (is_type_kind(kind)) {
    const ObjectPtr type = open_object(command, kind, statement.object.name, kAttributeLock);
    move_type(command, type->oid, type->parent, statement.new_name);
  } else if (relation_kind_of(kind) || !statement.object.member.empty()) {
    rename_within_relation(statement, command);
  } else {
    throw unsupported(tag);
  }
  return tag;
}

std::string execute(const ast::SetSchema& statement, Command& command) {
  std::string tag = fmt::format("ALTER {}", keyword_of(statement.object.kind));
  if (is_type_kind(statement.object.kind)) {
    move_type_to_schema(statement, command);
    return tag;
  }
  if (has_signature(statement.object.kind)) {
    move_callable(command, statement.object, &statement.schema, nullptr);
    return tag;
  }
  if (is_search_kind(statement.object.kind)) {
    move_search_object(command, statement);
    return tag;
  }
  if (statement.object.kind == ast::ObjectKind::kStatistics) {
    move_statistics(command, statement.object.name, statement.schema, statement.object.name.name);
    return tag;
  }
  if (statement.object.kind == ast::ObjectKind::kExtension) {
    move_extension(command, statement.object.name.name, statement.schema);
    return tag;
  }
  if (!relation_kind_of(statement.object.kind)) throw unsupported(tag);
  const RelationPtr relation =
      command.open_relation(statement.object.name, LockMode::kAccessExclusive, statement.if_exists);
  if (relation == nullptr) return tag;
  check_kind_for_alter(*relation, statement.object.kind);
  check_may_move(*relation);

  const SchemaPtr schema =
      command.catalog().creation_schema(statement.schema, Lifespan::kPermanent);
  if (schema->is_temporary || relation->lifespan == Lifespan::kTemporary) {
    throw SqlError(SqlState::kFeatureNotSupported,
                   "cannot move objects into or out of temporary schemas");
  }
  if (schema->oid == relation->parent) return tag;
  const CatalogSnapshotPtr before = command.latest();
  move_to_schema(command, *relation, *schema);
  for (const IndexPtr& index : before->indexes_of(relation->oid)) {
    move_to_schema(command, *index, *schema);
  }
  for (const SequencePtr& sequence : sequences_owned_by(command, relation->oid)) {
    const RelationPtr locked =
        command.catalog().lock_relation(sequence->oid, LockMode::kAccessExclusive);
    if (locked != nullptr) move_to_schema(command, *locked, *schema);
  }
  announce_names(command, *relation, before);
  return tag;
}

}  // namespace sw
