// ALTER DATABASE and ALTER ROLE ... SET, which give new sessions their first settings.
#include "commands/access/login_settings.h"

#include <algorithm>
#include <cctype>

#include "commands/access/roles.h"
#include "commands/ddl/databases.h"
#include "commands/statements.h"

namespace sw {
namespace {

bool is_same_setting_name(std::string_view left, std::string_view right) {
  const auto fold = [](unsigned char c) { return std::tolower(c); };
  return std::ranges::equal(left, right, {}, fold, fold);
}

void set_for_database(const ast::AlterLoginSetting& statement, Command& command) {
  if (statement.database.empty()) throw unsupported("ALTER ROLE ALL without IN DATABASE");
  const DatabasePtr database = open_database(command, statement.database, kAttributeLock);
  command.update<DatabaseEntry>(database->oid, [&](DatabaseEntry& entry) {
    change_login_settings(command, statement.setting, kNoOid, entry.settings);
  });
}

void set_for_role(const ast::AlterLoginSetting& statement, Command& command) {
  const RolePtr role = require_role(command, *statement.role);
  refuse_reserved_role_name(role->name);
  if (role->oid != command.catalog().current_role()) require_power_over(command, *role, "alter");
  Oid scope = kNoOid;
  if (!statement.database.empty()) {
    scope = require_database(command, statement.database)->oid;
    // DROP DATABASE removes the settings that name it.
    if (!command.catalog().lock_object(scope, LockMode::kAccessShare)) return;
  }
  if (command.lock(role->oid, kAttributeLock) == nullptr) return;
  command.update<RoleEntry>(role->oid, [&](RoleEntry& entry) {
    change_login_settings(command, statement.setting, scope, entry.settings);
  });
}

}  // namespace

void change_login_settings(Command& command, const ast::Set& change, Oid scope,
                           std::vector<LoginSetting>& settings) {
  const bool is_all = change.kind == ast::Set::Kind::kResetAll;
  std::erase_if(settings, [&](const LoginSetting& old) {
    return old.database == scope && (is_all || is_same_setting_name(old.name, change.name));
  });
  if (change.kind != ast::Set::Kind::kValue && change.kind != ast::Set::Kind::kCurrent) return;
  SessionControl* session = command.context().session;
  if (session == nullptr) throw unsupported("storing a setting outside a session");
  auto [name, value] = session->check_setting(change);
  settings.push_back({std::move(name), std::move(value), scope});
}

std::string execute(const ast::AlterLoginSetting& statement, Command& command) {
  if (statement.role) {
    set_for_role(statement, command);
  } else {
    set_for_database(statement, command);
  }
  return statement.is_for_role ? "ALTER ROLE" : "ALTER DATABASE";
}

}  // namespace sw
