#include "commands/ddl/object_lookup.h"

#include "commands/access/roles.h"
#include "commands/ddl/databases.h"
#include "commands/ddl/extended_statistics.h"
#include "commands/ddl/schemas.h"
#include "commands/ddl/text_search.h"
#include "commands/ddl/types.h"
#include "commands/routines/routine_lookup.h"

namespace sw {
namespace {

ObjectPtr require_extension(Command& command, const std::string& name) {
  ObjectPtr extension = command.latest()->find_extension(command.catalog().database(), name);
  if (extension != nullptr) return extension;
  throw SqlError(SqlState::kUndefinedObject, fmt::format("extension \"{}\" does not exist", name));
}

}  // namespace

ObjectPtr require_object(Command& command, ast::ObjectKind kind, const ast::QualifiedName& name) {
  if (has_signature(kind)) return find_by_signature(command, kind, name);
  switch (kind) {
    case ast::ObjectKind::kSchema:
      return require_schema(command, name.name);
    case ast::ObjectKind::kDatabase:
      return require_database(command, name.name);
    case ast::ObjectKind::kSearchConfiguration:
    case ast::ObjectKind::kSearchDictionary:
      return find_search_object(command, kind, name);
    case ast::ObjectKind::kStatistics:
      return find_statistics(command, name, /*if_exists=*/false);
    case ast::ObjectKind::kRole:
      return require_role(command, {.name = name.name});
    case ast::ObjectKind::kExtension:
      return require_extension(command, name.name);
    case ast::ObjectKind::kType:
    case ast::ObjectKind::kDomain:
      if (ObjectPtr type = find_user_type(command, kind, name)) return type;
      throw SqlError(SqlState::kUndefinedObject,
                     fmt::format("type \"{}\" does not exist", name.name));
    default:
      if (RelationPtr relation = command.catalog().peek_relation(command.resolve(name))) {
        return relation;
      }
      throw command.missing_relation(name);
  }
}

ObjectPtr open_object(Command& command, ast::ObjectKind kind, const ast::QualifiedName& name,
                      LockMode mode) {
  // Another round means that the name came to mean something else during the wait for the lock.
  for (Oid locked = kNoOid;;) {
    ObjectPtr object = require_object(command, kind, name);
    if (const auto* role = object->as<RoleEntry>()) {
      require_power_over(command, *role, "alter");
    } else {
      command.require_ownership(*object);
    }
    if (object->oid == locked) return object;
    locked = object->oid;
    command.lock(locked, mode);
  }
}

}  // namespace sw
