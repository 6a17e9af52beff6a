// The Type objects of the types that users define. Thread-safe.
//
// Types are compared by address, and plans and results may outlast a DROP TYPE, so each stays for
// as long as the catalog does. Only a row type that find() never gave out goes with its relation,
// since temporary tables may come and go by the million.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "types/composite_type.h"

namespace sw {

struct Relation;

class UserTypes {
 public:
  // Together with the type of its arrays.
  Type* add(std::unique_ptr<Type> type);
  // Finds built-in types and arrays too. Null if there has never been one.
  const Type* find(Oid oid) const;
  // For one that the catalog names. Throws XX001 instead.
  const Type& require(Oid oid) const;

  // Gives the row type of a relation its columns, for the calling thread's session, and makes the
  // type if it is new. Returns what undoes that.
  std::function<void()> propose_row_type(const Relation& relation);
  // These two do nothing for any other object than a relation that has a row type.
  void commit_row_type(Oid relation) noexcept;
  void drop_row_type(Oid relation) noexcept;

 private:
  struct RowType {
    std::unique_ptr<CompositeType> type;
    mutable bool was_found = false;
  };

  mutable std::mutex mutex_;
  std::vector<std::unique_ptr<Type>> owned_;
  std::unordered_map<Oid, const Type*> by_oid_;
  // By relation.
  std::unordered_map<Oid, RowType> row_types_;
};

// The oid of the catalog object that defines a type or its elements, which for a composite is a
// relation. Zero for a built-in type.
Oid defining_object_of(const Type* type);

}  // namespace sw
