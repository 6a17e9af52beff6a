#include "engine/access/login.h"

#include "catalog/catalog.h"
#include "catalog/privileges.h"
#include "engine/access/identity.h"
#include "engine/database.h"
#include "engine/session.h"

namespace sw {
namespace {

RolePtr role_to_log_in(const CatalogSnapshot& catalog, std::string_view name) {
  RolePtr role = catalog.find_role(name);
  if (role != nullptr && role->may_log_in) return role;
  const char* reason = role == nullptr ? "does not exist" : "is not permitted to log in";
  throw SqlError(SqlState::kInvalidAuthorizationSpecification,
                 fmt::format("role \"{}\" {}", name, reason));
}

void apply_at_login(Login& login, const CatalogSnapshot& catalog, std::string_view name,
                    std::string_view value) {
  const Setting* setting = find_setting(name);
  if (setting == nullptr || !is_identity_setting(*setting)) {
    assign_setting(login.settings, name, value, SettingScope::kSession);
    return;
  }
  Identity& identity = login.settings;
  identity = change_identity(identity, *setting, value, login.role->oid, catalog);
}

}  // namespace

Login log_in(const Database& database, const SessionOptions& options, NoticeSink& warnings) {
  const CatalogSnapshotPtr catalog = database.catalog().current();
  Login login{.role = role_to_log_in(*catalog, options.user),
              .database = catalog->find_database(options.database),
              .settings = database.settings()};
  if (login.database == nullptr) {
    throw SqlError(SqlState::kInvalidCatalogName,
                   fmt::format("database \"{}\" does not exist", options.database));
  }
  static_cast<Identity&>(login.settings) = identity_of(*login.role);

  // Whoever stored these was checked then. One that has gone bad must not lock the role out.
  for (const LoginSetting& stored :
       login_settings(*catalog, login.role->oid, login.database->oid)) {
    try {
      apply_at_login(login, *catalog, stored.name, stored.value);
    } catch (const SqlError& error) {
      warnings.notice(Severity::kWarning, error.diagnostic());
    }
  }
  for (const auto& [name, value] : options.settings) {
    if (const Setting* setting = find_setting(name))
      check_may_set(*setting, login.role->is_superuser);
    apply_at_login(login, *catalog, name, value);
  }
  return login;
}

}  // namespace sw
