// pg_catalog and information_schema: virtual tables over the catalog, and the SQL functions that
// describe its objects.
#pragma once

#include <vector>

#include "catalog/entries/virtual_table_entry.h"

namespace sw {

// For Catalog::open().
std::vector<VirtualTablePtr> system_relations();

// Adds pg_relation_size(), nextval() and their kin to the function registry. Must precede
// Catalog::open(), which reads stored calls of them. Later calls do nothing.
void register_catalog_functions();

}  // namespace sw
