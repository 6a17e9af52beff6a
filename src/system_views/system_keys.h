// The columns by which system relations can be looked up.
//
// A key leads from a value to the few objects that can have rows with it, so that a lookup costs
// the same however large the catalog is. It may find too many, since the rows are then compared.
#pragma once

#include <span>

#include "catalog/catalog_snapshot.h"

namespace sw {

struct SystemKey {
  using Finder = std::vector<ObjectPtr> (*)(const CatalogSnapshot&, Oid database, Value);

  // What CatalogSnapshot::objects_in() would give of them, and in its order.
  std::vector<ObjectPtr> objects_for(const CatalogSnapshot& catalog, Oid database,
                                     Value value) const;

  std::string_view relation;
  std::string_view column;
  Finder find;
};

// Those of one relation are in order of preference.
std::span<const SystemKey> system_keys();

}  // namespace sw
