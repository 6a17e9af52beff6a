// The input routines and operator classes that the catalogs list. Their oids never change.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/entries/index_entry.h"
#include "types/extensions/extension.h"

namespace sw {

class CatalogSession;

// Drivers tell kinds of types apart by pg_type.typinput. These cannot be called.
struct InputRoutine {
  Oid oid;
  std::string_view name;
  // As regprocedure spells them.
  std::string_view parameters;
  // Of the types that it reads.
  std::optional<TypeCategory> category;
};

inline constexpr Oid kDomainInputOid = 2597;
inline constexpr Oid kMultirangeInputOid = 4231;
inline constexpr InputRoutine kInputRoutines[] = {
    {750, "array_in", "cstring,oid,integer", TypeCategory::kArray},
    {2290, "record_in", "cstring,oid,integer", TypeCategory::kComposite},
    {kDomainInputOid, "domain_in", "cstring,oid,integer", std::nullopt},
    {3506, "enum_in", "cstring,oid", TypeCategory::kEnum},
    {3834, "range_in", "cstring,oid,integer", TypeCategory::kRange},
    {kMultirangeInputOid, "multirange_in", "cstring,oid,integer", std::nullopt},
};

struct ListedOperatorClass {
  Oid oid = kNoOid;
  std::string_view method;
  std::string name;
  // It may be polymorphic.
  const Type* type = nullptr;
  // What the index holds instead of the value. Null for the value itself, or an array's elements.
  const Type* key_type = nullptr;
  bool is_default = true;
  // Null for one of pg_catalog.
  const Extension* extension = nullptr;
};

const std::vector<ListedOperatorClass>& listed_operator_classes();
// Quoted, and qualified if the search path does not find it.
std::string visible_name_of(CatalogSession& catalog, const ListedOperatorClass& listed);
// The class of one of the index's keys. Null if it is not listed.
const ListedOperatorClass* listed_class_of(const IndexEntry& index, std::size_t position);
// The type of one of its columns in pg_attribute, which is that of what the index holds.
ColumnType held_type_of(const IndexEntry& index, std::size_t position);

}  // namespace sw
