#include "commands/access/memberships.h"

#include <algorithm>

#include "commands/access/roles.h"
#include "commands/statements.h"

namespace sw {
namespace {

// Two transactions could otherwise each add half of a cycle. The lock is that of the one role which
// takes part in no membership.
void take_turn_at_memberships(Command& command) {
  command.catalog().lock_object(role_oid::kDatabaseOwner, kAttributeLock);
}

void check_may_administer(Command& command, const RoleEntry& role) {
  if (command.catalog().is_superuser()) return;
  if (role.is_superuser) throw insufficient_privilege("must be superuser to alter superusers");
  if (has_role_attribute(command, &RoleEntry::may_create_roles) ||
      is_admin_of(*command.latest(), command.catalog().current_role(), role.oid)) {
    return;
  }
  throw insufficient_privilege(fmt::format("must have admin option on role \"{}\"", role.name));
}

RolePtr lock_party(Command& command, Oid oid, LockMode mode) {
  if (RolePtr role = entry_cast<RoleEntry>(command.lock(oid, mode))) return role;
  throw SqlError(SqlState::kUndefinedObject, fmt::format("role {} was concurrently dropped", oid));
}

void add_member(Command& command, const RoleEntry& role, RoleEntry& member,
                const MembershipChange& change) {
  if (role.oid == role_oid::kDatabaseOwner || member.oid == role_oid::kDatabaseOwner) {
    throw SqlError(SqlState::kInvalidGrantOperation,
                   "role \"pg_database_owner\" cannot take part in an explicit membership");
  }
  if (belongs_to_role(*command.latest(), role.oid, member.oid)) {
    throw SqlError(SqlState::kInvalidGrantOperation,
                   fmt::format("role \"{}\" is a member of role \"{}\"", role.name, member.name));
  }
  const Membership membership{role.oid, change.grantor, change.admin_option};
  const auto existing = std::ranges::find(member.memberships, role.oid, &Membership::role);
  if (existing == member.memberships.end()) {
    member.memberships.push_back(membership);
  } else if (change.admin_option && !existing->has_admin_option) {
    *existing = membership;
  } else {
    command.notice(
        fmt::format("role \"{}\" is already a member of role \"{}\"", member.name, role.name));
  }
}

void remove_member(Command& command, const RoleEntry& role, RoleEntry& member, bool option_only) {
  const auto existing = std::ranges::find(member.memberships, role.oid, &Membership::role);
  if (existing == member.memberships.end()) {
    command.warn(fmt::format("role \"{}\" is not a member of role \"{}\"", member.name, role.name));
  } else if (option_only) {
    existing->has_admin_option = false;
  } else {
    member.memberships.erase(existing);
  }
}

}  // namespace

void change_membership(Command& command, const MembershipChange& change) {
  const RolePtr role = lock_party(command, change.role, LockMode::kAccessShare);
  check_may_administer(command, *role);
  take_turn_at_memberships(command);
  lock_party(command, change.member, kAttributeLock);
  command.update<RoleEntry>(change.member, [&](RoleEntry& member) {
    if (change.revoke) {
      remove_member(command, *role, member, change.admin_option);
    } else {
      add_member(command, *role, member, change);
    }
  });
}

void remove_all_members(Command& command, Oid role) {
  for (const ObjectPtr& member : command.latest()->dependents_of(role)) {
    if (command.lock(member->oid, kAttributeLock) == nullptr) continue;
    command.update<RoleEntry>(member->oid, [&](RoleEntry& entry) {
      std::erase_if(entry.memberships, [&](const Membership& held) { return held.role == role; });
    });
  }
}

std::string execute(const ast::GrantRole& statement, Command& command) {
  MembershipChange change{.grantor = command.catalog().current_role(),
                          .revoke = statement.revoke,
                          .admin_option = statement.admin_option};
  if (statement.granted_by) {
    const Oid named = require_role(command, *statement.granted_by)->oid;
    if (named != change.grantor && !command.catalog().is_superuser()) {
      throw insufficient_privilege("must be superuser to set grantor");
    }
    change.grantor = named;
  }
  for (const std::string& role : statement.roles) {
    change.role = require_role(command, {.name = role})->oid;
    for (const ast::RoleName& member : statement.grantees) {
      const RolePtr grantee = require_role(command, member);
      if (statement.inherits.value_or(grantee->inherits) != grantee->inherits) {
        throw unsupported("a membership whose INHERIT option differs from its member's attribute");
      }
      change.member = grantee->oid;
      change_membership(command, change);
    }
  }
  return statement.revoke ? "REVOKE ROLE" : "GRANT ROLE";
}

}  // namespace sw
