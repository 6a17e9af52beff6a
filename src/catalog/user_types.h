// The Type objects of the types that users define. Thread-safe.
//
// Types are compared by address, and plans and results may outlast a DROP TYPE, so each stays for
// as long as the catalog does.
#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "types/enum_type.h"

namespace sw {

class UserTypes {
 public:
  EnumType& add_enum(Oid oid, Oid array_oid, std::string name);
  // Finds built-in types and arrays too. Null if there has never been one.
  const Type* find(Oid oid) const;

 private:
  mutable std::mutex mutex_;
  std::vector<std::unique_ptr<EnumType>> enums_;
  std::unordered_map<Oid, const Type*> by_oid_;
};

// The oid of the catalog object that defines a type or its elements. Zero for a built-in type.
Oid defining_object_of(const Type* type);

}  // namespace sw
