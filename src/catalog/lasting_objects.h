// What of an object outlasts the session, and so is stored.
//
// A crash runs no DROP, so nothing that is stored may need a temporary object in order to be read.
#pragma once

#include "catalog/catalog_snapshot.h"

namespace sw {

// For an object that a user has made.
inline bool is_stored(const CatalogObject& object, const CatalogSnapshot& catalog) {
  return catalog.row_of(object.oid).is_valid();
}

// For a new version of an object outside the temporary schema. It loses the defaults and checks
// that name something temporary. Null if the rest uses a temporary row type, as a function may; a
// relation or a type may not, nor anything that has been stored already, and for those it throws
// 0A000.
ObjectPtr lasting_part_of(const ObjectPtr& object, const CatalogSnapshot& catalog);

}  // namespace sw
