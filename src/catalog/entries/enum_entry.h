// An enumerated type, together with the type of its arrays. Its parent is its schema, in which
// types have names of their own.
#pragma once

#include <vector>

#include "catalog/entries/catalog_object.h"
#include "types/enum_type.h"

namespace sw {

struct EnumEntry : EntryOf<ObjectKind::kEnum> {
  // From the catalog's UserTypes; the same for every version of this entry.
  EnumType* type = nullptr;
  Oid array_oid = kNoOid;
  EnumDefinitionPtr definition;
  // One for each label, in the same order.
  std::vector<Oid> label_oids;
};

using EnumPtr = std::shared_ptr<const EnumEntry>;

}  // namespace sw
