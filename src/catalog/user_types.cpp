#include "catalog/user_types.h"

#include "catalog/entries/catalog_object.h"
#include "types/builtin_types.h"

namespace sw {

EnumType& UserTypes::add_enum(Oid oid, Oid array_oid, std::string name) {
  const std::scoped_lock lock(mutex_);
  EnumType& type =
      *enums_.emplace_back(std::make_unique<EnumType>(oid, array_oid, std::move(name)));
  by_oid_[oid] = &type;
  by_oid_[array_oid] = type.array_type();
  return type;
}

const Type* UserTypes::find(Oid oid) const {
  if (oid < kFirstUserOid) return find_builtin_type(oid);
  const std::scoped_lock lock(mutex_);
  const auto found = by_oid_.find(oid);
  return found == by_oid_.end() ? nullptr : found->second;
}

Oid defining_object_of(const Type* type) {
  if (type == nullptr || type->oid() < kFirstUserOid) return kNoOid;
  return type->is_array() ? type->element_type()->oid() : type->oid();
}

}  // namespace sw
