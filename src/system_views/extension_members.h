// The members of extensions, as pg_depend lists them and pg_describe_object() spells them.
#pragma once

#include <string>
#include <vector>

#include "catalog/extensions.h"

namespace sw {

class FunctionRegistry;

struct ExtensionMember {
  // The oid of the system catalog that has its row.
  Oid catalog;
  Oid oid;
};

// Without the types of arrays, which belong to their elements.
std::vector<ExtensionMember> members_of(const Extension& extension,
                                        const FunctionRegistry& functions);

// The built-in types that the session's database has: those of pg_catalog and of its extensions.
std::vector<const Type*> built_in_types_of(const CatalogSession& catalog);

// "operator class citext_ops for access method btree". Empty if there is no such object. Throws
// 0A000 for a catalog whose rows it cannot describe.
std::string describe_object(CatalogSession& catalog, Oid system_catalog, Oid oid);

}  // namespace sw
