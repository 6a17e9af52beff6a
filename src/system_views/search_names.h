// Reads and spells the values of regconfig and regdictionary.
#pragma once

#include <string>
#include <string_view>

#include "catalog/catalog_session.h"
#include "types/builtin_types.h"

namespace sw {

inline bool names_search_objects(Oid reg_type) {
  return reg_type == type_oid::kRegconfig || reg_type == type_oid::kRegdictionary;
}

// Throws 42704 or 3F000 if there is none.
ObjectPtr require_search_object(CatalogSession& catalog, Oid reg_type, std::string_view text);
// Empty if the object is of another kind.
std::string search_object_name(CatalogSession& catalog, Oid reg_type, const CatalogObject& object);

}  // namespace sw
