// The objects that no statement has created.
#pragma once

#include <vector>

#include "catalog/entries/catalog_object.h"

namespace sw {

// What a new data folder stores: three databases, their public schemas, and the first roles.
std::vector<ObjectPtr> initial_objects();
// pg_catalog and information_schema, which are never stored.
std::vector<ObjectPtr> system_schemas();

}  // namespace sw
