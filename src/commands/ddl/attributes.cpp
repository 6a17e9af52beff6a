// COMMENT and OWNER TO.
#include "commands/ddl/databases.h"
#include "commands/ddl/owner.h"
#include "commands/ddl/schemas.h"
#include "commands/statements.h"

namespace sw {
namespace {

// Enough to keep other changes to the object out.
constexpr LockMode kAttributeLock = LockMode::kShareUpdateExclusive;

// Null for a kind of object that has no such attributes here.
ObjectPtr open_attribute_holder(Command& command, const ast::ObjectRef& object) {
  if (object.kind == ast::ObjectKind::kSchema) {
    return open_schema(command, object.name.name, kAttributeLock);
  }
  if (object.kind == ast::ObjectKind::kDatabase) {
    return open_database(command, object.name.name, kAttributeLock);
  }
  if (object.kind == ast::ObjectKind::kExtension) {
    CatalogSession& catalog = command.catalog();
    const ObjectPtr extension =
        command.latest()->find_extension(catalog.database(), object.name.name);
    if (extension != nullptr && catalog.lock_object(extension->oid, kAttributeLock))
      return extension;
    throw SqlError(SqlState::kUndefinedObject,
                   fmt::format("extension \"{}\" does not exist", object.name.name));
  }
  const std::optional<ObjectKind> kind = relation_kind_of(object.kind);
  if (!kind) return nullptr;
  const RelationPtr relation = command.open_relation(object.name, kAttributeLock);
  if (relation->kind != *kind) throw wrong_kind(*relation, *kind);
  return relation;
}

}  // namespace

std::string execute(const ast::Comment& statement, Command& command) {
  const std::string text = statement.text.value_or("");
  if (statement.object.kind == ast::ObjectKind::kColumn) {
    const RelationPtr relation = command.open_relation(statement.object.name, kAttributeLock);
    const ColumnNo number = require_column(*relation, statement.object.member);
    command.update_relation(relation->oid,
                            [&](Relation& entry) { entry.columns[number].comment = text; });
    return "COMMENT";
  }
  const ObjectPtr object = open_attribute_holder(command, statement.object);
  if (object == nullptr) throw unsupported("a comment on this kind of object");
  command.update_object(object->oid, [&](CatalogObject& entry) { entry.comment = text; });
  return "COMMENT";
}

std::string execute(const ast::AlterOwner& statement, Command& command) {
  std::string tag = fmt::format("ALTER {}", keyword_of(statement.object.kind));
  const Oid owner = require_role(statement.owner);
  const ObjectPtr object = open_attribute_holder(command, statement.object);
  if (object == nullptr) throw unsupported(tag);
  command.update_object(object->oid, [&](CatalogObject& entry) { entry.owner = owner; });
  return tag;
}

}  // namespace sw
