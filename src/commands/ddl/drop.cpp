// DROP of everything but databases.
#include "catalog/user_types.h"
#include "commands/access/roles.h"
#include "commands/ddl/drop_plan.h"
#include "commands/ddl/extended_statistics.h"
#include "commands/ddl/extensions.h"
#include "commands/ddl/text_search.h"
#include "commands/ddl/types.h"
#include "commands/routines/routine_lookup.h"
#include "commands/statements.h"

namespace sw {
namespace {

// Throws, or with IF EXISTS says that it is skipped.
void report_missing(const ast::Drop& statement, Command& command, SqlState state,
                    std::string_view kind, const std::string& name) {
  const std::string message = fmt::format("{} \"{}\" does not exist", kind, name);
  if (!statement.if_exists) throw SqlError(state, message);
  command.notice(message + ", skipping");
}

// The owner of a schema may drop whatever is in it.
void check_may_drop(const CatalogObject& object, Command& command) {
  const SchemaPtr schema = command.get<SchemaEntry>(object.parent);
  if (schema == nullptr || !command.catalog().authority().owns(*schema)) {
    command.require_ownership(object);
  }
}

ObjectPtr find_schema_to_drop(const ast::Drop& statement, const std::string& name,
                              Command& command) {
  SchemaPtr schema = command.latest()->find_schema(command.catalog().database(), name);
  if (schema == nullptr) {
    report_missing(statement, command, SqlState::kInvalidSchemaName, "schema", name);
  } else if (schema->database == kNoOid || schema->is_temporary) {
    throw SqlError(
        SqlState::kDependentObjectsStillExist,
        fmt::format("cannot drop schema {} because it is required by the database system", name));
  }
  return schema;
}

void check_index_is_free(const IndexEntry& index, Command& command) {
  if (index.constraint == IndexEntry::Constraint::kNone) return;
  const std::string constraint = fmt::format("constraint {} on {}", index.name,
                                             command.describe(*command.get<Relation>(index.table)));
  throw SqlError(
      SqlState::kDependentObjectsStillExist,
      fmt::format("cannot drop {} because {} requires it", command.describe(index), constraint))
      .hint(fmt::format("You can drop {} instead.", constraint));
}

ObjectPtr find_relation_to_drop(const ast::Drop& statement, ObjectKind kind,
                                const ast::QualifiedName& name, Command& command) {
  RelationPtr relation =
      command.find_relation(name, LockMode::kAccessExclusive, [&](const Relation& found) {
        if (found.shown_kind() != kind) throw wrong_kind(found, kind);
        check_may_drop(found, command);
      });
  if (relation != nullptr) {
    if (const auto* index = relation->as<IndexEntry>()) check_index_is_free(*index, command);
  } else if (!name.schema.empty() && command.catalog().find_schema(name.schema) == nullptr) {
    report_missing(statement, command, SqlState::kInvalidSchemaName, "schema", name.schema);
  } else {
    const SqlState state =
        kind == ObjectKind::kIndex ? SqlState::kUndefinedObject : SqlState::kUndefinedTable;
    report_missing(statement, command, state, to_string(kind), name.name);
  }
  return relation;
}

ObjectPtr find_signed_to_drop(const ast::Drop& statement, const ast::QualifiedName& name,
                              Command& command) {
  ObjectPtr object = find_by_signature(command, statement.kind, name, statement.if_exists);
  const RoutinePtr routine = entry_cast<RoutineEntry>(object);
  if (statement.kind != ast::ObjectKind::kFunction || !routine || !routine->aggregate)
    return object;
  throw SqlError(SqlState::kWrongObjectType,
                 fmt::format("\"{}\" is an aggregate function", name.name))
      .hint("Use DROP AGGREGATE to drop aggregate functions.");
}

void refuse_row_type(const ast::QualifiedName& name, Command& command) {
  const Type* type = command.catalog().find_type(command.resolve(name).schema, name.name);
  const RelationPtr relation = command.get<Relation>(defining_object_of(type));
  if (relation == nullptr || relation->kind == ObjectKind::kComposite) return;
  const std::string owner = command.describe(*relation);
  throw SqlError(SqlState::kDependentObjectsStillExist,
                 fmt::format("cannot drop type {} because {} requires it", name.name, owner))
      .hint(fmt::format("You can drop {} instead.", owner));
}

// Null if it is missing and may be.
ObjectPtr find_object_to_drop(const ast::Drop& statement, const ast::QualifiedName& name,
                              Command& command) {
  if (has_signature(statement.kind)) return find_signed_to_drop(statement, name, command);
  if (const std::optional<ObjectKind> kind = relation_kind_of(statement.kind)) {
    return find_relation_to_drop(statement, *kind, name, command);
  }
  if (is_search_kind(statement.kind)) {
    ObjectPtr object = find_search_object(command, statement.kind, name, statement.if_exists);
    if (object != nullptr) check_search_object_is_removable(command, *object);
    return object;
  }
  if (statement.kind == ast::ObjectKind::kStatistics) {
    return find_statistics(command, name, statement.if_exists);
  }
  if (statement.kind == ast::ObjectKind::kSchema) {
    return find_schema_to_drop(statement, name.name, command);
  }
  if (statement.kind == ast::ObjectKind::kExtension) {
    ObjectPtr extension = command.latest()->find_extension(command.catalog().database(), name.name);
    if (extension == nullptr) {
      report_missing(statement, command, SqlState::kUndefinedObject, "extension", name.name);
    } else {
      check_extension_is_removable(*extension);
    }
    return extension;
  }
  if (is_type_kind(statement.kind)) {
    if (statement.kind == ast::ObjectKind::kType) refuse_row_type(name, command);
    ObjectPtr type = find_user_type(command, statement.kind, name);
    if (type == nullptr) {
      report_missing(statement, command, SqlState::kUndefinedObject, "type", name.name);
    }
    return type;
  }
  throw unsupported(fmt::format("DROP {}", keyword_of(statement.kind)));
}

}  // namespace

// Dropping an index never blocks readers or writers, so CONCURRENTLY asks for nothing more.
std::string execute(const ast::Drop& statement, Command& command) {
  DropPlan plan(command);
  std::vector<std::string> subjects;
  for (const ast::QualifiedName& name : statement.names) {
    if (statement.kind == ast::ObjectKind::kRole) {
      drop_role(command, name.name, statement.if_exists);
      continue;
    }
    const ObjectPtr object = find_object_to_drop(statement, name, command);
    if (object == nullptr) continue;
    check_may_drop(*object, command);
    subjects.push_back(command.describe(*object));
    plan.add({object->oid});
  }
  plan.execute(statement.cascade, subjects.size() == 1 ? subjects.front() : "");
  return fmt::format("DROP {}", keyword_of(statement.kind));
}

}  // namespace sw
