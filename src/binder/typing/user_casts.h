// The casts that users have defined, together with those that are built in. It reads the catalog
// when it is first asked.
#pragma once

#include <optional>
#include <vector>

#include "catalog/entries/catalog_object.h"
#include "expr/cast.h"

namespace sw {

class CatalogSession;
struct CastEntry;

class UserCasts {
 public:
  explicit UserCasts(CatalogSession& catalog) : catalog_(catalog) {}

  // As can_cast() and make_cast().
  bool allow(const Type& from, const Type& to, CastContext context) const;
  ExprPtr apply(ExprPtr value, ColumnType to, bool is_explicit) const;

 private:
  const CastEntry* find(const Type& from, const Type& to) const;

  CatalogSession& catalog_;
  mutable std::optional<std::vector<ObjectPtr>> casts_;
};

}  // namespace sw
