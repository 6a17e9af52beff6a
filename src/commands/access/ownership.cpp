#include "commands/access/ownership.h"

#include <algorithm>
#include <utility>

#include "commands/access/default_privileges.h"
#include "commands/access/grants.h"
#include "commands/access/roles.h"
#include "commands/ddl/drop_plan.h"
#include "commands/ddl/object_lookup.h"
#include "commands/statements.h"

namespace sw {
namespace {

// An index, or a sequence of a column: the table's owner is its owner.
bool follows_its_table(const CatalogObject& object) {
  const auto* sequence = object.as<SequenceEntry>();
  return object.kind == ObjectKind::kIndex ||
         (sequence != nullptr && sequence->owning_table != kNoOid);
}

// Nobody gets by way of OWNER TO what they could not have created.
void check_may_give_away(Command& command, const CatalogObject& object, const RoleEntry& owner) {
  if (command.catalog().is_superuser()) return;
  require_membership(command, owner);
  if (object.kind == ObjectKind::kDatabase) {
    if (has_role_attribute(command, &RoleEntry::may_create_databases)) return;
    throw insufficient_privilege("permission denied to change owner of database");
  }
  if (object.kind == ObjectKind::kSchema || object.kind == ObjectKind::kExtension ||
      object.kind == ObjectKind::kCast || object.parent == command.catalog().temporary_schema()) {
    command.require_create_in(object.parent);
    return;
  }
  const CatalogSnapshotPtr catalog = command.latest();
  const ObjectPtr schema = catalog->find(object.parent);
  const Privileges held = Authority(*catalog, object.database, owner.oid).privileges_on(*schema);
  if ((held & privilege::kCreate) == 0) throw permission_denied(*schema);
}

// The new owner takes the old one's place in every grant.
void record_owner(Command& command, Oid oid, Oid owner) {
  command.update_object(oid, [&](CatalogObject& entry) {
    const Oid previous = std::exchange(entry.owner, owner);
    if (!entry.acl) return;
    Acl acl;
    for (AclItem item : *entry.acl) {
      if (item.grantee == previous) item.grantee = owner;
      if (item.grantor == previous) item.grantor = owner;
      add_to_acl(acl, item);
    }
    entry.acl = std::move(acl);
  });
}

// The roles of DROP OWNED or REASSIGN OWNED.
std::vector<Oid> require_former_owners(Command& command, const std::vector<ast::RoleName>& names) {
  std::vector<Oid> roles;
  for (const ast::RoleName& name : names) {
    const RolePtr role = require_role(command, name);
    if (!command.catalog().authority().has_privileges_of(role->oid)) {
      throw insufficient_privilege(
          fmt::format("permission denied for the objects of role \"{}\"", role->name));
    }
    if (role->oid < kFirstUserOid) {
      throw SqlError(
          SqlState::kDependentObjectsStillExist,
          fmt::format("objects owned by role {} are required by the database system", role->name));
    }
    roles.push_back(role->oid);
  }
  return roles;
}

// Visits, locked, those objects of this database and those databases for which `matches` holds.
void for_each_locked(Command& command, LockMode mode,
                     FunctionRef<bool(const CatalogObject&)> matches,
                     FunctionRef<void(const CatalogObject&)> visit) {
  for (const ObjectPtr& seen : command.latest()->objects_in(command.catalog().database())) {
    if (!matches(*seen)) continue;
    const bool is_database = seen->kind == ObjectKind::kDatabase;
    const ObjectPtr object = command.lock(seen->oid, is_database ? kAttributeLock : mode);
    if (object != nullptr && matches(*object)) visit(*object);
  }
}

// Only what the current user could revoke by itself.
void revoke_everything_from(Command& command, const CatalogObject& object, Oid role) {
  const Authority authority = command.catalog().authority();
  command.update_object(object.oid, [&](CatalogObject& entry) {
    Acl acl = effective_acl(entry);
    std::erase_if(acl, [&](const AclItem& item) {
      return (item.grantee == role || item.grantor == role) &&
             (authority.owns(entry) || authority.has_privileges_of(item.grantor));
    });
    remove_abandoned_grants(acl, entry.owner);
    entry.acl = std::move(acl);
  });
  if (const auto defaults = command.get<DefaultPrivilegesEntry>(object.oid)) {
    erase_if_built_in(command, *defaults);
  }
}

}  // namespace

bool acl_mentions(const CatalogObject& object, Oid role) {
  return object.acl && std::ranges::any_of(*object.acl, [&](const AclItem& item) {
           return item.grantee == role || item.grantor == role;
         });
}

void give_to_creator(Command& command, CatalogObject& object, Oid owner) {
  object.owner = owner;
  const ObjectKind target = object.object_class().granted_as;
  const CatalogSnapshotPtr catalog = command.latest();
  const ObjectPtr general = catalog->find_default_privileges(object.database, owner, target);
  if (general != nullptr) object.acl = general->acl;
  const ObjectPtr local = catalog->find_default_privileges(object.parent, owner, target);
  if (local == nullptr || local == general) return;
  Acl acl = effective_acl(object);
  for (const AclItem& item : effective_acl(*local)) add_to_acl(acl, item);
  object.acl = std::move(acl);
}

void change_owner(Command& command, const CatalogObject& object, const RoleEntry& owner) {
  if (object.owner == owner.oid) return;
  if (object.kind == ObjectKind::kIndex) {
    command.warn(fmt::format("cannot change owner of index \"{}\"", object.name),
                 SqlState::kWrongObjectType);
    return;
  }
  if (follows_its_table(object)) {
    throw SqlError(SqlState::kFeatureNotSupported,
                   fmt::format("cannot change owner of sequence \"{}\"", object.name))
        .detail("It is linked to a table.");
  }
  check_may_give_away(command, object, owner);
  record_owner(command, object.oid, owner.oid);
  if (object.kind != ObjectKind::kTable) return;
  for (const ObjectPtr& part : command.latest()->dependents_of(object.oid)) {
    const auto* index = part->as<IndexEntry>();
    if (index != nullptr && index->table != object.oid) continue;
    if (follows_its_table(*part) && command.lock(part->oid, kAttributeLock) != nullptr) {
      record_owner(command, part->oid, owner.oid);
    }
  }
}

std::string execute(const ast::AlterOwner& statement, Command& command) {
  const ast::ObjectRef& named = statement.object;
  const ObjectPtr object = open_object(command, named.kind, named.name, kAttributeLock);
  change_owner(command, *object, *require_role(command, statement.owner));
  return fmt::format("ALTER {}", keyword_of(named.kind));
}

std::string execute(const ast::ReassignOwned& statement, Command& command) {
  const RolePtr owner = require_role(command, statement.new_owner);
  require_membership(command, *owner);
  for (const Oid role : require_former_owners(command, statement.roles)) {
    for_each_locked(
        command, LockMode::kAccessExclusive,
        [&](const CatalogObject& object) {
          return object.owner == role && !follows_its_table(object) &&
                 object.kind != ObjectKind::kDefaultPrivileges;
        },
        [&](const CatalogObject& object) { change_owner(command, object, *owner); });
  }
  return "REASSIGN OWNED";
}

std::string execute(const ast::DropOwned& statement, Command& command) {
  DropPlan plan(command);
  for (const Oid role : require_former_owners(command, statement.roles)) {
    for_each_locked(
        command, kAttributeLock,
        [&](const CatalogObject& object) {
          return object.owner != role && acl_mentions(object, role);
        },
        [&](const CatalogObject& object) { revoke_everything_from(command, object, role); });
    for_each_locked(
        command, LockMode::kAccessExclusive,
        [&](const CatalogObject& object) {
          return object.owner == role && object.database != kNoOid && !follows_its_table(object);
        },
        [&](const CatalogObject& object) { plan.add({object.oid}); });
  }
  plan.execute(statement.cascade, "");
  return "DROP OWNED";
}

}  // namespace sw
