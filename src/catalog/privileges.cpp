#include "catalog/privileges.h"

#include <algorithm>
#include <cctype>

#include "catalog/catalog_session.h"

namespace sw {
namespace {

bool lists_role(const std::vector<Oid>& roles, Oid role) {
  return std::ranges::find(roles, role) != roles.end();
}

bool is_superuser_role(const CatalogSnapshot& catalog, Oid role) {
  const RolePtr entry = catalog.find<RoleEntry>(role);
  return entry != nullptr && entry->is_superuser;
}

// The role itself, and then those that its memberships lead to, nearest first.
std::vector<Oid> reachable_roles(const CatalogSnapshot& catalog, Oid start, bool inherited_only) {
  std::vector<Oid> roles{start};
  for (std::size_t i = 0; i < roles.size(); ++i) {
    const RolePtr role = catalog.find<RoleEntry>(roles[i]);
    if (role == nullptr || (inherited_only && !role->inherits)) continue;
    for (const Membership& membership : role->memberships) {
      if (!lists_role(roles, membership.role)) roles.push_back(membership.role);
    }
  }
  return roles;
}

std::string name_in_acl_item(const CatalogSnapshot& catalog, Oid role) {
  if (role == kPublicRole) return "";
  const RolePtr entry = catalog.find<RoleEntry>(role);
  if (entry == nullptr) return std::to_string(role);
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  if (std::ranges::all_of(entry->name, is_plain)) return entry->name;
  std::string quoted = "\"";
  for (const char c : entry->name) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

// The catalogs that show password verifiers or samples of any table.
bool is_secret_catalog(const CatalogObject& relation) {
  return relation.name == "pg_authid" || relation.name == "pg_shadow" ||
         relation.name == "pg_statistic";
}

}  // namespace

Acl default_acl(ObjectKind kind, Oid owner) {
  Acl acl;
  add_to_acl(acl, {kPublicRole, owner, class_of(kind).public_privileges});
  add_to_acl(acl, {owner, owner, all_privileges(kind)});
  return acl;
}

Acl effective_acl(const CatalogObject& object) {
  if (object.acl) return *object.acl;
  Acl acl = default_acl(object.kind, object.owner);
  if (object.kind == ObjectKind::kVirtualTable && !is_secret_catalog(object)) {
    add_to_acl(acl, {kPublicRole, object.owner, privilege::kSelect});
  }
  return acl;
}

std::string acl_item_text(const CatalogSnapshot& catalog, const AclItem& item) {
  return fmt::format("{}={}/{}", name_in_acl_item(catalog, item.grantee), privilege_letters(item),
                     name_in_acl_item(catalog, item.grantor));
}

bool belongs_to_role(const CatalogSnapshot& catalog, Oid member, Oid role) {
  return lists_role(reachable_roles(catalog, member, false), role);
}

bool is_member_of(const CatalogSnapshot& catalog, Oid member, Oid role) {
  return is_superuser_role(catalog, member) || belongs_to_role(catalog, member, role);
}

bool is_admin_of(const CatalogSnapshot& catalog, Oid member, Oid role) {
  if (is_superuser_role(catalog, member)) return true;
  for (const Oid held : reachable_roles(catalog, member, false)) {
    const RolePtr entry = catalog.find<RoleEntry>(held);
    if (entry == nullptr) continue;
    const auto found = std::ranges::find(entry->memberships, role, &Membership::role);
    if (found != entry->memberships.end() && found->has_admin_option) return true;
  }
  return false;
}

Authority::Authority(const CatalogSnapshot& catalog, Oid database, Oid role)
    : is_superuser_(is_superuser_role(catalog, role)),
      roles_(reachable_roles(catalog, role, true)) {
  const ObjectPtr home = catalog.find(database);
  if (home == nullptr || !lists_role(roles_, home->owner)) return;
  const RolePtr owner = catalog.find<RoleEntry>(home->owner);
  if (owner != nullptr && owner->inherits) roles_.push_back(role_oid::kDatabaseOwner);
}

bool Authority::has_privileges_of(Oid role) const {
  return is_superuser_ || lists_role(roles_, role);
}

Privileges Authority::privileges_on(const CatalogObject& object) const {
  if (is_superuser_) return all_privileges(object.kind);
  Privileges held = privileges_of_predefined_roles(object);
  for (const AclItem& item : effective_acl(object)) {
    if (item.grantee == kPublicRole || has_privileges_of(item.grantee)) held |= item.privileges;
  }
  return held & all_privileges(object.kind);
}

Privileges Authority::grant_options_on(const CatalogObject& object) const {
  if (owns(object)) return all_privileges(object.kind);
  Privileges options = 0;
  for (const AclItem& item : effective_acl(object)) {
    if (has_privileges_of(item.grantee)) options |= item.grant_options;
  }
  return options;
}

Privileges Authority::privileges_of_predefined_roles(const CatalogObject& object) const {
  const bool reads = has_privileges_of(role_oid::kReadAllData);
  const bool writes = has_privileges_of(role_oid::kWriteAllData);
  if (object.kind == ObjectKind::kSchema) return reads || writes ? privilege::kUsage : 0;
  if (object.as<Relation>() == nullptr) return 0;
  Privileges held = reads ? privilege::kSelect : 0;
  if (writes && object.kind != ObjectKind::kVirtualTable) {
    held |= privilege::kInsert | privilege::kUpdate | privilege::kDelete;
  }
  return held;
}

SqlError permission_denied(const CatalogObject& object) {
  return {SqlState::kInsufficientPrivilege,
          fmt::format("permission denied for {} {}", object.noun(), object.name)};
}

void check_privileges(const CatalogSession& session, std::span<const RequiredPrivilege> required) {
  const CatalogSnapshot& catalog = *session.snapshot();
  for (const RequiredPrivilege& need : required) {
    if (need.role == kNoOid && session.is_superuser()) continue;
    const ObjectPtr relation = catalog.find(need.relation);
    if (relation == nullptr) continue;
    const Privileges held =
        need.role == kNoOid
            ? session.authority().privileges_on(*relation)
            : Authority(catalog, session.database(), need.role).privileges_on(*relation);
    if ((held & need.privileges) != need.privileges) throw permission_denied(*relation);
  }
}

bool may_signal(const CatalogSession& session, Oid role) {
  const Authority& authority = session.authority();
  if (is_superuser_role(*session.snapshot(), role)) return authority.is_superuser();
  return authority.has_privileges_of(role) || authority.has_privileges_of(role_oid::kSignalBackend);
}

bool may_observe(const CatalogSession& session, Oid role) {
  const Authority& authority = session.authority();
  return authority.has_privileges_of(role) || authority.has_privileges_of(role_oid::kReadAllStats);
}

std::vector<LoginSetting> login_settings(const CatalogSnapshot& catalog, Oid role, Oid database) {
  std::vector<LoginSetting> settings;
  if (const DatabasePtr entry = catalog.find<DatabaseEntry>(database)) settings = entry->settings;
  const RolePtr entry = catalog.find<RoleEntry>(role);
  if (entry == nullptr) return settings;
  for (const Oid scope : {kNoOid, database}) {
    for (const LoginSetting& setting : entry->settings) {
      if (setting.database == scope) settings.push_back(setting);
    }
  }
  return settings;
}

}  // namespace sw
