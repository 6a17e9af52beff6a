#include "catalog/user_types.h"

#include "base/sql_error.h"
#include "catalog/row_types.h"
#include "types/builtin_types.h"
#include "types/quoting.h"

namespace sw {

Type* UserTypes::add(std::unique_ptr<Type> type) {
  const std::scoped_lock lock(mutex_);
  Type* added = owned_.emplace_back(std::move(type)).get();
  by_oid_[added->oid()] = added;
  by_oid_[added->array_type()->oid()] = added->array_type();
  return added;
}

const Type* UserTypes::find(Oid oid) const {
  if (const Type* built_in = oid < kFirstUserOid ? find_builtin_type(oid) : nullptr)
    return built_in;
  const std::scoped_lock lock(mutex_);
  const auto found = by_oid_.find(oid);
  if (found == by_oid_.end()) return nullptr;
  const auto row = row_types_.find(defining_object_of(found->second));
  if (row != row_types_.end()) row->second.was_found = true;
  return found->second;
}

const Type& UserTypes::require(Oid oid) const {
  if (const Type* type = find(oid)) return *type;
  throw corrupted(fmt::format("the catalog names unknown type {}", oid));
}

std::function<void()> UserTypes::propose_row_type(const Relation& relation) {
  CompositeVersion version{quote_identifier(relation.name), attributes_of(relation)};
  const std::scoped_lock lock(mutex_);
  if (const auto known = row_types_.find(relation.oid); known != row_types_.end()) {
    CompositeType* type = known->second.type.get();
    return [type, earlier = type->propose(std::move(version))] { type->withdraw(earlier); };
  }
  RowType made{std::make_unique<CompositeType>(relation.row_type, relation.row_array_type,
                                               relation.oid, relation.name, std::move(version))};
  const Type* type = row_types_.emplace(relation.oid, std::move(made)).first->second.type.get();
  by_oid_[relation.row_type] = type;
  by_oid_[relation.row_array_type] = type->array_type();
  return [this, oid = relation.oid] { drop_row_type(oid); };
}

void UserTypes::commit_row_type(Oid relation) noexcept {
  const std::scoped_lock lock(mutex_);
  const auto row = row_types_.find(relation);
  if (row == row_types_.end()) return;
  row->second.type->commit();
  if (!row->second.was_found) row->second.type->free_old_versions();
}

void UserTypes::drop_row_type(Oid relation) noexcept {
  const std::scoped_lock lock(mutex_);
  const auto row = row_types_.find(relation);
  if (row == row_types_.end() || row->second.was_found) return;
  by_oid_.erase(row->second.type->oid());
  by_oid_.erase(row->second.type->array_type()->oid());
  row_types_.erase(row);
}

Oid defining_object_of(const Type* type) {
  if (type == nullptr) return kNoOid;
  if (type->is_array()) type = type->element_type();
  if (is_composite(*type)) return as_composite(*type).relation();
  return type->oid() < kFirstUserOid ? kNoOid : type->oid();
}

}  // namespace sw
