// The Type objects of the types that users define. Thread-safe.
//
// Types are compared by address, and plans and results may outlast a DROP TYPE, so each stays for
// as long as the catalog does.
#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "types/type.h"

namespace sw {

class UserTypes {
 public:
  // Together with the type of its arrays.
  Type* add(std::unique_ptr<Type> type);
  // Finds built-in types and arrays too. Null if there has never been one.
  const Type* find(Oid oid) const;
  // For one that the catalog names. Throws XX001 instead.
  const Type& require(Oid oid) const;

 private:
  mutable std::mutex mutex_;
  std::vector<std::unique_ptr<Type>> owned_;
  std::unordered_map<Oid, const Type*> by_oid_;
};

// The oid of the catalog object that defines a type or its elements. Zero for a built-in type.
Oid defining_object_of(const Type* type);

}  // namespace sw
