#include "catalog/extensions.h"

#include <algorithm>

#include "catalog/catalog_session.h"
#include "expr/function.h"
#include "types/quoting.h"

namespace sw {
namespace {

// Below the oids of users' objects, which tells pg_dump that every database has it.
constexpr Oid kPlpgsqlEntryOid = 13559;

}  // namespace

const Extension& definition_of(const ExtensionEntry& entry) {
  if (const Extension* extension = find_available_extension(entry.name)) return *extension;
  throw unsupported(fmt::format("extension \"{}\"", entry.name));
}

ExtensionPtr installation_of(const CatalogSession& catalog, const Extension& extension) {
  return entry_cast<ExtensionEntry>(
      catalog.snapshot()->find_extension(catalog.database(), extension.name));
}

Oid schema_of(const CatalogSession& catalog, const Extension& extension) {
  if (const ExtensionPtr entry = installation_of(catalog, extension)) return entry->schema;
  return extension.is_always_usable ? kSystemSchemaOid : kNoOid;
}

Oid schema_of(const CatalogSession& catalog, const Function& function) {
  const Extension* extension = extension_of(function.schema);
  return extension == nullptr ? function.schema : schema_of(catalog, *extension);
}

Oid schema_of(const CatalogSession& catalog, const Type& built_in) {
  const Extension* extension = extension_of(built_in.oid());
  return extension == nullptr ? kSystemSchemaOid : schema_of(catalog, *extension);
}

bool is_in_schema(const CatalogSession& catalog, const Function& function, Oid schema) {
  const Extension* extension = extension_of(function.schema);
  if (extension == nullptr) return function.schema == schema;
  const ExtensionPtr entry = installation_of(catalog, *extension);
  return entry != nullptr && entry->schema == schema;
}

void add_always_usable(std::span<const Function* const> candidates,
                       std::vector<const Function*>& found) {
  for (const Function* function : candidates) {
    const Extension* extension = extension_of(function->schema);
    if (extension == nullptr || !extension->is_always_usable) continue;
    const auto hides_it = [&](const Function* other) {
      return other->parameters == function->parameters;
    };
    if (std::ranges::none_of(found, hides_it)) found.push_back(function);
  }
}

const Type* find_extension_type(const CatalogSession& catalog, std::span<const SchemaPtr> searched,
                                std::string_view name) {
  if (find_extension_type(name) == nullptr) return nullptr;
  for (const SchemaPtr& schema : searched) {
    if (has_extension_type(catalog, schema->oid, name)) return find_extension_type(name);
    if (catalog.snapshot()->find_type(schema->oid, name) != nullptr) break;
    const RelationPtr relation = catalog.snapshot()->find_relation(schema->oid, name);
    if (relation != nullptr && relation->row_type != kNoOid) break;
  }
  return nullptr;
}

bool has_extension_type(const CatalogSession& catalog, Oid schema, std::string_view name) {
  const Type* type = find_extension_type(name);
  return type != nullptr && schema_of(catalog, *type) == schema;
}

bool is_on_search_path(CatalogSession& catalog, const Extension& extension) {
  const std::vector<SchemaPtr> path = catalog.search_path(true);
  return std::ranges::count(path, schema_of(catalog, extension), &SchemaEntry::oid) > 0;
}

bool is_visible_member(CatalogSession& catalog, const Function& member) {
  const std::vector<const Function*> found = catalog.find_routines("", member.name);
  const auto first = std::ranges::find(found, member.parameters, &Function::parameters);
  return first != found.end() && *first == &member &&
         is_on_search_path(catalog, *extension_of(member.schema));
}

bool is_visible_member(CatalogSession& catalog, const Type& member) {
  return find_extension_type(catalog, catalog.search_path(true), member.name()) == &member;
}

std::string in_schema_of(const CatalogSession& catalog, const Extension& extension,
                         std::string_view name) {
  const ObjectPtr schema = catalog.snapshot()->find(schema_of(catalog, extension));
  if (schema == nullptr) return std::string(name);
  return fmt::format("{}.{}", quote_identifier(schema->name), name);
}

bool depend_on_extension(Dependencies& edges, ObjectAddress dependent, Oid oid) {
  const Extension* extension = extension_of(oid);
  if (extension != nullptr) edges.push_back({dependent, {extension->id}});
  return extension != nullptr;
}

void keep_extension(CatalogSession& catalog, const Extension& extension) {
  const ExtensionPtr entry = installation_of(catalog, extension);
  const bool is_kept = entry != nullptr && catalog.lock_object(entry->oid, LockMode::kAccessShare);
  if (is_kept || extension.is_always_usable) return;
  throw SqlError(SqlState::kUndefinedObject,
                 fmt::format("extension \"{}\" was concurrently dropped", extension.name));
}

ObjectPtr make_plpgsql_entry() {
  auto entry = std::make_shared<ExtensionEntry>();
  entry->oid = kPlpgsqlEntryOid;
  entry->name = kPlpgsqlExtension;
  entry->schema = kSystemSchemaOid;
  entry->version = definition_of(*entry).default_version();
  entry->comment = definition_of(*entry).comment;
  return entry;
}

}  // namespace sw
