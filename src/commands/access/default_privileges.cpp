#include "commands/access/default_privileges.h"

#include <algorithm>

#include "commands/access/grants.h"
#include "commands/access/roles.h"
#include "commands/ddl/schemas.h"
#include "commands/statements.h"

namespace sw {
namespace {

// In these, `schema` is kNoOid for the whole database.

// A schema's entry only adds to the database's.
Acl built_in_privileges(ObjectKind target, Oid owner, Oid schema) {
  return schema != kNoOid ? Acl() : default_acl(target, owner);
}

void change_default_privileges(const ast::Grant& action, Command& command, Oid owner, Oid schema) {
  CatalogSession& catalog = command.catalog();
  const ObjectKind target = granted_kind_of(action);
  const Oid parent = schema != kNoOid ? schema : catalog.database();
  // These entries have no names to claim, so those of one role take turns.
  catalog.lock_object(owner, kAttributeLock);
  ObjectPtr old = command.latest()->find_default_privileges(parent, owner, target);
  if (old != nullptr) old = command.lock(old->oid, kAttributeLock);

  Acl acl = old != nullptr ? effective_acl(*old) : built_in_privileges(target, owner, schema);
  apply_grant(action, require_grantees(command, action.grantees), owner,
              privileges_named_in(action, all_privileges(target), command), acl);
  auto entry = std::make_shared<DefaultPrivilegesEntry>();
  entry->oid = old != nullptr ? old->oid : command.allocate_oid();
  entry->database = catalog.database();
  entry->parent = parent;
  entry->owner = owner;
  entry->acl = std::move(acl);
  entry->schema = schema;
  entry->target = target;
  catalog.put(entry);
  erase_if_built_in(command, *entry);
}

}  // namespace

void erase_if_built_in(Command& command, const DefaultPrivilegesEntry& entry) {
  const Acl built_in = built_in_privileges(entry.target, entry.owner, entry.schema);
  if (std::ranges::is_permutation(effective_acl(entry), built_in)) {
    command.catalog().erase(entry.oid);
  }
}

std::string execute(const ast::AlterDefaultPrivileges& statement, Command& command) {
  if (!statement.schemas.empty() && statement.action.kind == ast::ObjectKind::kSchema) {
    throw SqlError(SqlState::kInvalidGrantOperation,
                   "cannot use IN SCHEMA clause when using GRANT/REVOKE ON SCHEMAS");
  }
  std::vector<Oid> schemas;
  for (const std::string& name : statement.schemas) {
    const SchemaPtr schema = lock_schema(command, name, LockMode::kAccessShare);
    if (schema->database == kNoOid || schema->is_temporary) {
      throw unsupported("a default privilege in a system or temporary schema");
    }
    schemas.push_back(schema->oid);
  }
  if (schemas.empty()) schemas.push_back(kNoOid);

  std::vector<ast::RoleName> owners = statement.roles;
  if (owners.empty()) owners.push_back({.kind = ast::RoleName::Kind::kCurrentUser});
  for (const ast::RoleName& name : owners) {
    const RolePtr owner = require_role(command, name);
    require_membership(command, *owner);
    for (const Oid schema : schemas) {
      change_default_privileges(statement.action, command, owner->oid, schema);
    }
  }
  return "ALTER DEFAULT PRIVILEGES";
}

}  // namespace sw
