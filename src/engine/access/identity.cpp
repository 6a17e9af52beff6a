#include "engine/access/identity.h"

#include "catalog/privileges.h"

namespace sw {
namespace {

RolePtr role_to_become(const CatalogSnapshot& catalog, std::string_view name) {
  if (RolePtr role = catalog.find_role(name)) return role;
  throw SqlError(SqlState::kInvalidParameterValue, fmt::format("role \"{}\" does not exist", name));
}

bool is_superuser_now(const CatalogSnapshot& catalog, Oid oid) {
  const RolePtr role = catalog.find<RoleEntry>(oid);
  return role != nullptr && role->is_superuser;
}

}  // namespace

Identity identity_of(const RoleEntry& role) {
  return {.session_role = role.oid,
          .current_role = role.oid,
          .session_authorization = role.name,
          .is_superuser = role.is_superuser};
}

bool is_identity_setting(const Setting& setting) {
  return setting.name == "role" || setting.name == "session_authorization";
}

Identity change_identity(Identity identity, const Setting& setting, std::string_view name,
                         Oid login_role, const CatalogSnapshot& catalog) {
  if (setting.name == "session_authorization") {
    const RolePtr user = role_to_become(catalog, name);
    if (user->oid == login_role || is_superuser_now(catalog, login_role)) return identity_of(*user);
    throw SqlError(SqlState::kInsufficientPrivilege,
                   fmt::format("permission denied to set session authorization \"{}\"", name));
  }

  identity.current_role =
      name == kNoRoleName ? identity.session_role : role_to_become(catalog, name)->oid;
  if (!is_member_of(catalog, identity.session_role, identity.current_role)) {
    throw SqlError(SqlState::kInsufficientPrivilege,
                   fmt::format("permission denied to set role \"{}\"", name));
  }
  identity.role = name;
  identity.is_superuser = is_superuser_now(catalog, identity.current_role);
  return identity;
}

void check_may_set(const Setting& setting, bool is_superuser) {
  if (is_superuser || !setting.needs_superuser) return;
  throw SqlError(SqlState::kInsufficientPrivilege,
                 fmt::format("permission denied to set parameter \"{}\"", setting.name));
}

}  // namespace sw
