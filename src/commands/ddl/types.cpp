#include "commands/ddl/types.h"

#include "catalog/user_types.h"
#include "commands/access/ownership.h"
#include "commands/ddl/naming.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

void claim_type_name(Command& command, Oid schema, const std::string& name) {
  if (command.get<SchemaEntry>(schema)->is_temporary) {
    throw unsupported("a type in a temporary schema");
  }
  if (command.catalog().claim_name(NameSpace::kTypes, schema, name)) {
    const RelationPtr relation = command.latest()->find_relation(schema, name);
    if (relation == nullptr || !has_row_type(*relation)) return;
  }
  throw duplicate_type(name);
}

}  // namespace

ObjectPtr find_user_type(Command& command, ast::ObjectKind kind, const ast::QualifiedName& name) {
  const RelationName resolved = command.resolve(name);
  const bool wants_domain = kind == ast::ObjectKind::kDomain;
  const Type* found = command.catalog().find_type(resolved.schema, resolved.name);
  if (found != nullptr && !found->is_array()) {
    ObjectPtr type = command.latest()->find(defining_object_of(found));
    if (type == nullptr || type->kind == ObjectKind::kDomain) return type;
    if (!wants_domain && type->object_class().granted_as == ObjectKind::kEnum) return type;
    if (!wants_domain) {
      throw SqlError(SqlState::kWrongObjectType,
                     fmt::format("{} is a {}'s row type", name.name, to_string(type->kind)));
    }
  }
  const bool may_be_built_in = name.schema.empty() || name.schema == "pg_catalog";
  if ((may_be_built_in && find_builtin_type(name.name) != nullptr) || found != nullptr) {
    throw SqlError(SqlState::kWrongObjectType,
                   fmt::format("{} is not {}", name.name,
                               wants_domain ? "a domain" : "a type that a user has defined"));
  }
  return nullptr;
}

void place_type(Command& command, TypeEntry& type, const ast::QualifiedName& name) {
  CatalogSession& catalog = command.catalog();
  type.parent = catalog.creation_schema(command.resolve(name).schema, Lifespan::kPermanent)->oid;
  claim_type_name(command, type.parent, name.name);
  type.oid = command.allocate_oid();
  type.array_oid = command.allocate_oid();
  type.database = catalog.database();
  type.name = name.name;
  give_to_creator(command, type, catalog.current_role());
}

void put_new_type(Command& command, const std::shared_ptr<TypeEntry>& type) {
  type->derive();
  type->type = command.catalog().catalog().types().add(type->make_type());
  type->announce();
  command.catalog().put(type);
}

void move_type(Command& command, Oid type, Oid schema, const std::string& name) {
  if (const RelationPtr composite = command.get<Relation>(type)) {
    if (composite->lifespan == Lifespan::kTemporary && schema != composite->parent) {
      throw unsupported("moving a type out of a temporary schema");
    }
    claim_relation_name(command, schema, name);
  }
  claim_type_name(command, schema, name);
  command.update_object(type, [&](CatalogObject& entry) {
    entry.parent = schema;
    entry.name = name;
  });
}

}  // namespace sw
