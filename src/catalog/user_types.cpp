#include "catalog/user_types.h"

#include "base/sql_error.h"
#include "catalog/entries/catalog_object.h"
#include "types/builtin_types.h"

namespace sw {

Type* UserTypes::add(std::unique_ptr<Type> type) {
  const std::scoped_lock lock(mutex_);
  Type* added = owned_.emplace_back(std::move(type)).get();
  by_oid_[added->oid()] = added;
  by_oid_[added->array_type()->oid()] = added->array_type();
  return added;
}

const Type* UserTypes::find(Oid oid) const {
  if (oid < kFirstUserOid) return find_builtin_type(oid);
  const std::scoped_lock lock(mutex_);
  const auto found = by_oid_.find(oid);
  return found == by_oid_.end() ? nullptr : found->second;
}

const Type& UserTypes::require(Oid oid) const {
  if (const Type* type = find(oid)) return *type;
  throw corrupted(fmt::format("the catalog names unknown type {}", oid));
}

Oid defining_object_of(const Type* type) {
  if (type == nullptr || type->oid() < kFirstUserOid) return kNoOid;
  return type->is_array() ? type->element_type()->oid() : type->oid();
}

}  // namespace sw
