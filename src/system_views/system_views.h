// pg_catalog and information_schema: virtual tables over the catalog, and the SQL functions that
// describe its objects.
#pragma once

#include <vector>

#include "catalog/entries/virtual_table_entry.h"

namespace sw {

class FunctionRegistry;

// For Catalog::open().
std::vector<VirtualTablePtr> system_relations();

// Adds pg_relation_size(), format_type() and their kin. They reach the catalog through
// FormatContext::names, which must be a CatalogNames.
void register_catalog_functions(FunctionRegistry& registry);

}  // namespace sw
