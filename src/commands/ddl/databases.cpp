#include "commands/ddl/databases.h"

#include "base/clock.h"
#include "commands/copy/encoding.h"
#include "commands/ddl/database_clone.h"
#include "commands/ddl/drop_plan.h"
#include "commands/ddl/owner.h"
#include "commands/statements.h"

namespace sw {
namespace {

// Returns the name of the template.
std::string apply_database_options(const ast::OptionList& options, DatabaseEntry& database) {
  std::string source = "template1";
  for (const ast::Option& option : options) {
    // DEFAULT.
    if (!option.value) continue;
    const std::string& value = *option.value;
    const bool is_locale = option.name == "locale" || option.name.starts_with("lc_");
    const bool is_what_we_have =
        (option.name == "encoding" && find_encoding(value) == Encoding::kUtf8) ||
        (is_locale && (value == "C" || value == "POSIX" || value.starts_with("C."))) ||
        (option.name == "locale_provider" && value == "libc") ||
        (option.name == "tablespace" && value == "pg_default") ||
        (option.name == "connection_limit" && value == "-1");
    if (option.name == "template") {
      source = value;
    } else if (option.name == "owner") {
      database.owner = require_role({.name = value});
    } else if (option.name == "is_template") {
      database.is_template = option.as_bool();
    } else if (option.name == "allow_connections") {
      database.allows_connections = option.as_bool();
    } else if (!is_what_we_have) {
      throw unsupported(fmt::format("a database with {} = {}", option.name, value))
          .at(option.offset);
    }
  }
  return source;
}

}  // namespace

DatabasePtr open_database(Command& command, const std::string& name, LockMode mode) {
  for (Oid locked = kNoOid;;) {
    DatabasePtr database = command.latest()->find_database(name);
    if (database == nullptr) {
      throw SqlError(SqlState::kInvalidCatalogName,
                     fmt::format("database \"{}\" does not exist", name));
    }
    if (database->oid == locked) return database;
    locked = database->oid;
    command.catalog().lock_object(locked, mode);
  }
}

void claim_database_name(Command& command, const std::string& name) {
  if (command.catalog().claim_name(kNoOid, name)) return;
  throw SqlError(SqlState::kDuplicateDatabase, fmt::format("database \"{}\" already exists", name));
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
  const std::string source_name = apply_database_options(statement.options, *database);
  const DatabasePtr source = open_database(command, source_name, LockMode::kShare);
  claim_database_name(command, statement.name);
  wait_until_unused(command, *source);

  database->oid = command.allocate_oid();
  database->name = statement.name;
  command.catalog().put(database);
  clone_database(command, source->oid, database->oid);
  return "CREATE DATABASE";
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
  if (statement.force && command.catalog().catalog().connection_count(database->oid) > 0) {
    throw unsupported("DROP DATABASE WITH (FORCE) while sessions are connected")
        .hint("End them with pg_terminate_backend(), and drop the database without FORCE.");
  }
  wait_until_unused(command, *database);

  for (const ObjectPtr& object : command.latest()->objects_in(database->oid)) {
    if (object->database == database->oid) remove_object(command, *object, true);
  }
  command.catalog().erase(database->oid);
  return "DROP DATABASE";
}

}  // namespace sw
