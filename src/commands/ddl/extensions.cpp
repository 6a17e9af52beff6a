// CREATE and ALTER EXTENSION. Every extension is trusted, so the CREATE privilege on the database
// is enough to install one, in any schema.
#include "commands/ddl/extensions.h"

#include <algorithm>

#include "catalog/extensions.h"
#include "commands/ddl/naming.h"
#include "commands/ddl/object_lookup.h"
#include "commands/ddl/schemas.h"
#include "commands/ddl/text_search.h"
#include "commands/statements.h"
#include "expr/function_registry.h"
#include "index/extension_classes.h"

namespace sw {
namespace {

constexpr SqlState kMemberFunctionExists = sql_state("42723");

SchemaPtr first_schema_of_path(Command& command) {
  const std::vector<SchemaPtr> path = command.catalog().search_path(false);
  if (path.empty()) {
    throw SqlError(SqlState::kInvalidSchemaName, "no schema has been selected to create in");
  }
  return lock_schema(command, path.front()->name, LockMode::kAccessShare);
}

// Extensions are few, so they take turns instead of each claiming its name.
void take_turn_with_extensions(Command& command) {
  command.catalog().lock_object(command.catalog().database(), LockMode::kShareUpdateExclusive);
}

void check_version_exists(const Extension& extension, const std::string& version) {
  if (version.find(' ') == std::string::npos &&
      fmt::format(" {} ", extension.versions).find(" " + version + " ") != std::string::npos) {
    return;
  }
  throw SqlError(SqlState::kInvalidParameterValue,
                 fmt::format(R"(extension "{}" has no version "{}")", extension.name, version));
}

void claim_member_names(Command& command, const Extension& extension, const SchemaEntry& schema) {
  if (schema.is_temporary) throw unsupported("an extension in a temporary schema");
  CatalogSession& catalog = command.catalog();
  for (const Type* type : extension_types()) {
    if (type->is_array() || extension_of(type->oid()) != &extension) continue;
    const bool is_free = catalog.claim_name(NameSpace::kTypes, schema.oid, type->name());
    const RelationPtr relation = command.latest()->find_relation(schema.oid, type->name());
    if (!is_free || (relation != nullptr && has_row_type(*relation))) {
      throw duplicate_type(type->name());
    }
  }
  if (!catalog.may_use(schema)) return;
  catalog.catalog().functions().for_each([&](const Function& member) {
    if (member.schema != extension.id) return;
    for (const Function* other : catalog.find_routines(schema.name, member.name)) {
      if (other->oid < kFirstUserOid || other->parameters != member.parameters) continue;
      throw SqlError(kMemberFunctionExists,
                     fmt::format("{} \"{}\" already exists with same argument types",
                                 member.is_operator ? "operator" : "function", member.name));
    }
  });
}

ExtensionPtr open_extension(Command& command, const std::string& name) {
  return entry_cast<ExtensionEntry>(
      open_object(command, ast::ObjectKind::kExtension, {.name = name}, kAttributeLock));
}

void add_extension_entry(Command& command, ExtensionEntry entry) {
  entry.oid = command.allocate_oid();
  entry.database = command.catalog().database();
  entry.parent = entry.database;
  command.catalog().put(std::make_shared<ExtensionEntry>(std::move(entry)));
}

}  // namespace

// No extension requires another, so CASCADE has nothing to install.
std::string execute(const ast::CreateExtension& statement, Command& command) {
  const Extension* extension = find_available_extension(statement.name);
  if (extension == nullptr) throw unsupported(fmt::format("extension \"{}\"", statement.name));
  CatalogSession& catalog = command.catalog();
  take_turn_with_extensions(command);
  if (installation_of(catalog, *extension) != nullptr) {
    const std::string message = fmt::format("extension \"{}\" already exists", statement.name);
    if (!statement.if_not_exists) throw SqlError(SqlState::kDuplicateObject, message);
    command.notice(message + ", skipping", SqlState::kDuplicateObject);
    return "CREATE EXTENSION";
  }
  command.require_create_in(catalog.database());

  ExtensionEntry entry;
  entry.name = statement.name;
  entry.owner = catalog.current_role();
  entry.comment = extension->comment;
  entry.version = extension->default_version();
  SchemaPtr schema;
  for (const ast::Option& option : statement.options) {
    if (std::ranges::count(statement.options, option.name, &ast::Option::name) > 1) {
      throw SqlError(SqlState::kSyntaxError, "conflicting or redundant options").at(option.offset);
    }
    if (option.name == "schema") {
      schema = lock_schema(command, option.as_string(), LockMode::kAccessShare);
    }
    if (option.name == "new_version") entry.version = option.as_string();
  }
  check_version_exists(*extension, entry.version);
  if (schema == nullptr) schema = first_schema_of_path(command);
  claim_member_names(command, *extension, *schema);
  entry.schema = schema->oid;
  add_extension_entry(command, std::move(entry));
  place_extension_dictionary(command, *installation_of(catalog, *extension));
  return "CREATE EXTENSION";
}

std::string execute(const ast::UpdateExtension& statement, Command& command) {
  const ExtensionPtr entry = open_extension(command, statement.name);
  const Extension& extension = definition_of(*entry);
  const std::string version = statement.version.value_or(std::string(extension.default_version()));
  check_version_exists(extension, version);
  if (version == entry->version) {
    command.notice(fmt::format(R"(version "{}" of extension "{}" is already installed)", version,
                               entry->name));
  } else if (extension.versions.find(version) < extension.versions.find(entry->version)) {
    throw SqlError(SqlState::kInvalidParameterValue,
                   fmt::format(R"(extension "{}" has no update path from version "{}" to "{}")",
                               entry->name, entry->version, version));
  } else {
    command.update<ExtensionEntry>(entry->oid, [&](ExtensionEntry& e) { e.version = version; });
  }
  return "ALTER EXTENSION";
}

void move_extension(Command& command, const std::string& name, const std::string& schema) {
  const ExtensionPtr entry = open_extension(command, name);
  const SchemaPtr target = lock_schema(command, schema, LockMode::kAccessShare);
  command.catalog().require_any(*target, privilege::kCreate);
  if (target->oid == entry->schema) return;
  if (name == kPlpgsqlExtension) throw unsupported("moving extension \"plpgsql\"");
  claim_member_names(command, definition_of(*entry), *target);
  command.update<ExtensionEntry>(entry->oid, [&](ExtensionEntry& e) { e.schema = target->oid; });
  place_extension_dictionary(command, *command.get<ExtensionEntry>(entry->oid));
}

// The entry that all databases share cannot change, so this database gets a copy that hides it.
void comment_on_extension(Command& command, const ExtensionEntry& extension,
                          const std::string& text) {
  if (extension.comment == text) return;
  take_turn_with_extensions(command);
  const ExtensionPtr entry = installation_of(command.catalog(), definition_of(extension));
  if (entry->database != kNoOid) {
    return command.update_object(entry->oid, [&](CatalogObject& own) { own.comment = text; });
  }
  ExtensionEntry copy = *entry;
  copy.comment = text;
  add_extension_entry(command, std::move(copy));
}

void check_extension_is_removable(const CatalogObject& extension) {
  if (extension.name == kPlpgsqlExtension) throw unsupported("dropping extension \"plpgsql\"");
}

void check_extension_class(Command& command, std::string_view method, const IndexColumn& column,
                           const ast::QualifiedName& written) {
  const ExtensionClass* named = extension_class_of(method, column);
  if (named == nullptr || named->extension->is_always_usable) return;
  CatalogSession& catalog = command.catalog();
  const bool is_found = written.schema.empty() ? is_on_search_path(catalog, *named->extension)
                                               : require_schema(command, written.schema)->oid ==
                                                     schema_of(catalog, *named->extension);
  if (is_found) return;
  throw SqlError(SqlState::kUndefinedObject,
                 fmt::format(R"(operator class "{}" does not exist for access method "{}")",
                             written.name, method));
}

}  // namespace sw
