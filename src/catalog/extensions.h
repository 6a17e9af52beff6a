// Which members of extensions a session can name. They are compiled in and have no entries: a
// database has them in the schema that its ExtensionEntry gives, for as long as it has that entry.
#pragma once

#include <span>
#include <vector>

#include "catalog/catalog_snapshot.h"
#include "types/extensions/extension.h"

namespace sw {

class CatalogSession;
struct Function;

using ExtensionPtr = std::shared_ptr<const ExtensionEntry>;

// What is compiled in for it. Throws 0A000 for one that only a later release has.
const Extension& definition_of(const ExtensionEntry& entry);
// Null if the session's database lacks it.
ExtensionPtr installation_of(const CatalogSession& catalog, const Extension& extension);

// Where the catalogs list the members of an extension, or a function or a built-in type, which may
// be one. kNoOid if the session's database lacks it.
Oid schema_of(const CatalogSession& catalog, const Extension& extension);
Oid schema_of(const CatalogSession& catalog, const Function& function);
Oid schema_of(const CatalogSession& catalog, const Type& built_in);

// Whether a lookup in `schema` finds it.
bool is_in_schema(const CatalogSession& catalog, const Function& function, Oid schema);
// Appends those of `candidates` that a bare name finds although no searched schema has them.
void add_always_usable(std::span<const Function* const> candidates,
                       std::vector<const Function*>& found);

// Null unless the first of these schemas to have a type of this name has it from an extension.
const Type* find_extension_type(const CatalogSession& catalog, std::span<const SchemaPtr> searched,
                                std::string_view name);
bool has_extension_type(const CatalogSession& catalog, Oid schema, std::string_view name);

// Whether PostgreSQL too would find the member by its bare name.
bool is_on_search_path(CatalogSession& catalog, const Extension& extension);
bool is_visible_member(CatalogSession& catalog, const Function& member);
bool is_visible_member(CatalogSession& catalog, const Type& member);
// `name`, which is quoted already, after the extension's schema.
std::string in_schema_of(const CatalogSession& catalog, const Extension& extension,
                         std::string_view name);

// Adds an edge if the oid is in an extension's block, and returns whether it is.
bool depend_on_extension(Dependencies& edges, ObjectAddress dependent, Oid oid);
// Locks it against being dropped. Throws 42704 if that is too late.
void keep_extension(CatalogSession& catalog, const Extension& extension);

// The entry that all databases share, and that is not stored.
ObjectPtr make_plpgsql_entry();

}  // namespace sw
