// CREATE EXTENSION. What these extensions add to PostgreSQL's indexes is built in here, and always
// available; the catalog records them because migrations and dumps ask for them.
#include <algorithm>

#include "catalog/builtin_extensions.h"
#include "commands/ddl/schemas.h"
#include "commands/statements.h"

namespace sw {
namespace {

const BuiltinExtension& require_builtin_extension(const std::string& name) {
  const auto* found = std::ranges::find(kBuiltinExtensions, name, &BuiltinExtension::name);
  if (found == std::end(kBuiltinExtensions) ||
      find_access_method(found->access_method) == nullptr) {
    throw unsupported(fmt::format("extension \"{}\"", name));
  }
  return *found;
}

// Nothing is put into it, so the user needs no CREATE privilege there.
SchemaPtr first_schema_of_path(Command& command) {
  const std::vector<SchemaPtr> path = command.catalog().search_path(false);
  if (path.empty()) {
    throw SqlError(SqlState::kInvalidSchemaName, "no schema has been selected to create in");
  }
  return lock_schema(command, path.front()->name, LockMode::kAccessShare);
}

}  // namespace

std::string execute(const ast::CreateExtension& statement, Command& command) {
  const BuiltinExtension& builtin = require_builtin_extension(statement.name);
  CatalogSession& catalog = command.catalog();
  command.require_create_in(catalog.database());
  // Extensions are few, so they take turns instead of each claiming its name.
  catalog.lock_object(catalog.database(), LockMode::kShareUpdateExclusive);
  if (command.latest()->find_extension(catalog.database(), statement.name) != nullptr) {
    const std::string message = fmt::format("extension \"{}\" already exists", statement.name);
    if (!statement.if_not_exists) throw SqlError(SqlState::kDuplicateObject, message);
    command.notice(message + ", skipping", SqlState::kDuplicateObject);
    return "CREATE EXTENSION";
  }

  SchemaPtr schema;
  for (const ast::Option& option : statement.options) {
    if (option.name == "schema") {
      schema = lock_schema(command, option.as_string(), LockMode::kAccessShare);
    } else if (option.name != "cascade" && option.value != builtin.version) {
      throw unsupported(fmt::format("another version of extension \"{}\"", statement.name));
    }
  }
  if (schema == nullptr) schema = first_schema_of_path(command);
  if (schema->is_temporary) throw unsupported("an extension in a temporary schema");

  auto extension = std::make_shared<ExtensionEntry>();
  extension->oid = command.allocate_oid();
  extension->database = catalog.database();
  extension->parent = catalog.database();
  extension->name = statement.name;
  extension->owner = catalog.current_role();
  extension->schema = schema->oid;
  extension->version = builtin.version;
  catalog.put(extension);
  return "CREATE EXTENSION";
}

}  // namespace sw
