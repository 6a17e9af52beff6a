#include "commands/ddl/databases.h"

#include <algorithm>

#include "base/clock.h"
#include "commands/access/roles.h"
#include "commands/ddl/database_clone.h"
#include "commands/ddl/drop_plan.h"
#include "commands/ddl/object_lookup.h"
#include "commands/options.h"
#include "commands/statements.h"
#include "types/encoding.h"

namespace sw {
namespace {

constexpr SqlState kDuplicateDatabase = sql_state("42P04");

// Those that ALTER DATABASE can change. Returns false for any other option.
bool apply_database_attribute(const ast::Option& option, DatabaseEntry& database) {
  if (option.name == "is_template") {
    database.is_template = option.as_bool();
  } else if (option.name == "allow_connections") {
    database.allows_connections = option.as_bool();
  } else if (option.name == "connection_limit") {
    database.connection_limit = connection_limit_of(option);
  } else {
    return false;
  }
  return true;
}

bool asks_for_what_we_have(const std::string& name, const std::string& value) {
  if (name == "locale" || name == "builtin_locale" || name.starts_with("lc_")) {
    return value == "C" || value == "POSIX" || value.starts_with("C.");
  }
  return (name == "encoding" && find_encoding(value) == Encoding::kUtf8) ||
         (name == "locale_provider" && (value == "libc" || value == "builtin")) ||
         (name == "tablespace" && value == "pg_default") ||
         (name == "strategy" && (value == "wal_log" || value == "file_copy"));
}

// Returns the name of the template.
std::string apply_database_options(Command& command, const ast::OptionList& options,
                                   DatabaseEntry& database) {
  refuse_repeated_options(options);
  std::string source = "template1";
  for (const ast::Option& option : options) {
    // An option without a value was given as DEFAULT.
    if (!option.value || apply_database_attribute(option, database)) continue;
    if (option.name == "template") {
      source = *option.value;
    } else if (option.name == "owner") {
      const RolePtr owner = require_role(command, {.name = *option.value});
      require_membership(command, *owner);
      database.owner = owner->oid;
    } else if (!asks_for_what_we_have(option.name, *option.value)) {
      throw unsupported(fmt::format("a database with {} = {}", option.name, *option.value))
          .at(option.offset);
    }
  }
  return source;
}

// The lock keeps new sessions out.
DatabasePtr open_template(Command& command, const std::string& name) {
  for (Oid locked = kNoOid;;) {
    DatabasePtr source = require_database(command, name);
    if (!source->is_template && !command.catalog().authority().owns(*source)) {
      throw insufficient_privilege(fmt::format("permission denied to copy database \"{}\"", name));
    }
    if (source->oid == locked) return source;
    locked = source->oid;
    command.catalog().lock_object(locked, LockMode::kShare);
  }
}

void forget_role_settings_for(Command& command, Oid database) {
  const auto is_for_it = [&](const LoginSetting& setting) { return setting.database == database; };
  for (const ObjectPtr& object : command.latest()->objects_in(kNoOid)) {
    const auto* role = object->as<RoleEntry>();
    if (role == nullptr || std::ranges::none_of(role->settings, is_for_it)) continue;
    if (command.lock(role->oid, kAttributeLock) == nullptr) continue;
    command.update<RoleEntry>(role->oid,
                              [&](RoleEntry& entry) { std::erase_if(entry.settings, is_for_it); });
  }
}

}  // namespace

DatabasePtr require_database(Command& command, const std::string& name) {
  if (DatabasePtr database = command.latest()->find_database(name)) return database;
  throw SqlError(SqlState::kInvalidCatalogName,
                 fmt::format("database \"{}\" does not exist", name));
}

DatabasePtr open_database(Command& command, const std::string& name, LockMode mode) {
  return entry_cast<DatabaseEntry>(
      open_object(command, ast::ObjectKind::kDatabase, {.name = name}, mode));
}

void claim_database_name(Command& command, const std::string& name) {
  if (!has_role_attribute(command, &RoleEntry::may_create_databases)) {
    throw insufficient_privilege("permission denied to create or rename a database");
  }
  if (command.catalog().claim_name(NameSpace::kDatabases, kNoOid, name)) return;
  throw SqlError(kDuplicateDatabase, fmt::format("database \"{}\" already exists", name));
}

void wait_until_unused(Command& command, const DatabaseEntry& database) {
  constexpr std::int64_t kPatienceMs = 5000;
  constexpr std::int64_t kPollMs = 2;
  const int own = command.catalog().database() == database.oid ? 1 : 0;
  const std::int64_t deadline_ms = monotonic_ms() + kPatienceMs;
  while (const int others = command.catalog().catalog().connection_count(database.oid) - own) {
    if (monotonic_ms() >= deadline_ms) {
      throw SqlError(SqlState::kObjectInUse,
                     fmt::format("database \"{}\" is being accessed by other users", database.name))
          .detail(others == 1
                      ? "There is 1 other session using the database."
                      : fmt::format("There are {} other sessions using the database.", others));
    }
    command.txn().interrupt().park(kPollMs);
  }
}

std::string execute(const ast::CreateDatabase& statement, Command& command) {
  command.refuse_in_block("CREATE DATABASE");
  auto database = std::make_shared<DatabaseEntry>();
  database->owner = command.catalog().current_role();
  const std::string source_name = apply_database_options(command, statement.options, *database);
  claim_database_name(command, statement.name);
  const DatabasePtr source = open_template(command, source_name);
  wait_until_unused(command, *source);

  database->oid = command.allocate_oid();
  database->name = statement.name;
  command.catalog().put(database);
  clone_database(command, source->oid, database->oid);
  return "CREATE DATABASE";
}

std::string execute(const ast::AlterDatabase& statement, Command& command) {
  refuse_repeated_options(statement.options);
  const Oid oid = open_database(command, statement.name, kAttributeLock)->oid;
  command.update<DatabaseEntry>(oid, [&](DatabaseEntry& database) {
    for (const ast::Option& option : statement.options) {
      if (apply_database_attribute(option, database)) continue;
      throw unsupported(fmt::format("changing the {} of a database", option.name));
    }
    if (!database.allows_connections && oid == command.catalog().database()) {
      throw SqlError(SqlState::kInvalidParameterValue,
                     "cannot disallow connections for current database");
    }
  });
  return "ALTER DATABASE";
}

std::string execute(const ast::DropDatabase& statement, Command& command) {
  command.refuse_in_block("DROP DATABASE");
  if (statement.if_exists && command.latest()->find_database(statement.name) == nullptr) {
    command.notice(fmt::format("database \"{}\" does not exist, skipping", statement.name));
    return "DROP DATABASE";
  }
  const DatabasePtr database = open_database(command, statement.name, LockMode::kAccessExclusive);
  if (database->is_template) {
    throw SqlError(SqlState::kWrongObjectType, "cannot drop a template database");
  }
  if (database->oid == command.catalog().database()) {
    throw SqlError(SqlState::kObjectInUse, "cannot drop the currently open database");
  }
  if (statement.force && command.context().session != nullptr) {
    command.context().session->terminate_sessions(database->oid);
  }
  wait_until_unused(command, *database);

  for (const ObjectPtr& object : command.latest()->objects_in(database->oid)) {
    if (object->database == database->oid) remove_object(command, *object, true);
  }
  forget_role_settings_for(command, database->oid);
  command.catalog().erase(database->oid);
  return "DROP DATABASE";
}

}  // namespace sw
