#include "catalog/entries/role_entry.h"

#include <fmt/core.h>

#include "catalog/entries/fields.h"

namespace sw {

constinit const ObjectClass RoleEntry::kClass =
    class_for<RoleEntry>({.kind = ObjectKind::kRole, .noun = "role", .names = NameSpace::kRoles});

constinit const ObjectClass DefaultPrivilegesEntry::kClass = class_for<DefaultPrivilegesEntry>({
    .kind = ObjectKind::kDefaultPrivileges,
    .noun = "default privileges",
    .names = NameSpace::kDefaultPrivileges,
});

void list_fields(Fields& io, Membership& membership) {
  io.reference(1, membership.role);
  io.reference(2, membership.grantor);
  io(3, membership.has_admin_option);
}

void RoleEntry::list_fields(Fields& io) {
  CatalogObject::list_fields(io);
  io(20, is_superuser);
  io(21, inherits);
  io(22, may_create_roles);
  io(23, may_create_databases);
  io(24, may_log_in);
  io(25, may_replicate);
  io(26, bypasses_row_security);
  io(27, connection_limit);
  io(28, verifier);
  io(29, valid_until);
  io(30, memberships);
  io(31, settings);
}

void RoleEntry::add_dependencies(Dependencies& edges) const {
  for (const Membership& membership : memberships) edges.push_back({{oid}, {membership.role}});
}

void DefaultPrivilegesEntry::list_fields(Fields& io) {
  CatalogObject::list_fields(io);
  io.reference(20, schema);
  io(21, target);
}

void DefaultPrivilegesEntry::add_dependencies(Dependencies& edges) const {
  if (schema != kNoOid) edges.push_back({{oid}, {schema}, Dependency::Kind::kAutomatic});
}

std::string DefaultPrivilegesEntry::key_for(Oid owner, ObjectKind target) {
  return fmt::format("{} {}", owner, static_cast<int>(target));
}

}  // namespace sw
