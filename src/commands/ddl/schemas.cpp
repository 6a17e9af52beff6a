#include "commands/ddl/schemas.h"

#include "commands/access/ownership.h"
#include "commands/access/roles.h"
#include "commands/statements.h"

namespace sw {

SchemaPtr require_schema(Command& command, const std::string& name) {
  if (SchemaPtr schema = command.catalog().find_schema(name)) return schema;
  throw SqlError(SqlState::kInvalidSchemaName, fmt::format("schema \"{}\" does not exist", name));
}

SchemaPtr lock_schema(Command& command, const std::string& name, LockMode mode) {
  for (Oid locked = kNoOid;;) {
    SchemaPtr schema = require_schema(command, name);
    if (schema->oid == locked) return schema;
    locked = schema->oid;
    command.catalog().lock_object(locked, mode);
  }
}

void claim_schema_name(Command& command, const std::string& name) {
  command.require_create_in(command.catalog().database());
  if (name.starts_with("pg_")) {
    throw SqlError(SqlState::kReservedName, fmt::format("unacceptable schema name \"{}\"", name))
        .detail("The prefix \"pg_\" is reserved for system schemas.");
  }
  if (!command.catalog().claim_name(NameSpace::kSchemas, command.catalog().database(), name)) {
    throw SqlError(SqlState::kDuplicateSchema, fmt::format("schema \"{}\" already exists", name));
  }
}

std::string execute(const ast::CreateSchema& statement, Command& command) {
  CatalogSession& catalog = command.catalog();
  auto schema = std::make_shared<SchemaEntry>();
  const RolePtr owner = require_role(
      command, statement.owner.value_or(ast::RoleName{.kind = ast::RoleName::Kind::kCurrentUser}));
  command.require_create_in(catalog.database());
  require_membership(command, *owner);
  schema->name = statement.name.empty() ? owner->name : statement.name;
  if (statement.if_not_exists &&
      !catalog.claim_name(NameSpace::kSchemas, catalog.database(), schema->name)) {
    command.notice(fmt::format("schema \"{}\" already exists, skipping", schema->name),
                   SqlState::kDuplicateSchema);
    return "CREATE SCHEMA";
  }
  claim_schema_name(command, schema->name);
  schema->oid = command.allocate_oid();
  schema->database = catalog.database();
  schema->parent = catalog.database();
  give_to_creator(command, *schema, owner->oid);
  catalog.put(schema);
  return "CREATE SCHEMA";
}

}  // namespace sw
