#include "commands/ddl/schemas.h"

#include "commands/ddl/owner.h"
#include "commands/statements.h"

namespace sw {

SchemaPtr open_schema(Command& command, const std::string& name, LockMode mode) {
  CatalogSession& catalog = command.catalog();
  for (Oid locked = kNoOid;;) {
    SchemaPtr schema = catalog.find_schema(name);
    if (schema == nullptr) {
      throw SqlError(SqlState::kInvalidSchemaName,
                     fmt::format("schema \"{}\" does not exist", name));
    }
    if (schema->oid == locked) return schema;
    locked = schema->oid;
    catalog.lock_object(locked, mode);
  }
}

void claim_schema_name(Command& command, const std::string& name) {
  if (name.starts_with("pg_")) {
    throw SqlError(SqlState::kReservedName, fmt::format("unacceptable schema name \"{}\"", name))
        .detail("The prefix \"pg_\" is reserved for system schemas.");
  }
  if (!command.catalog().claim_name(command.catalog().database(), name)) {
    throw SqlError(SqlState::kDuplicateSchema, fmt::format("schema \"{}\" already exists", name));
  }
}

std::string execute(const ast::CreateSchema& statement, Command& command) {
  CatalogSession& catalog = command.catalog();
  auto schema = std::make_shared<SchemaEntry>();
  if (statement.owner) schema->owner = require_role(*statement.owner);
  schema->name = statement.name.empty() ? std::string(kSuperuserName) : statement.name;
  if (statement.if_not_exists && !catalog.claim_name(catalog.database(), schema->name)) {
    command.notice(fmt::format("schema \"{}\" already exists, skipping", schema->name),
                   SqlState::kDuplicateSchema);
    return "CREATE SCHEMA";
  }
  claim_schema_name(command, schema->name);
  schema->oid = command.allocate_oid();
  schema->database = catalog.database();
  schema->parent = catalog.database();
  catalog.put(schema);
  return "CREATE SCHEMA";
}

}  // namespace sw
