// A type that a user has defined, together with the type of its arrays. Its parent is its schema.
#pragma once

#include <memory>

#include "catalog/entries/catalog_object.h"
#include "catalog/entries/fields.h"
#include "types/type.h"

namespace sw {

struct TypeEntry : CatalogObject {
  using CatalogObject::CatalogObject;
  static bool has_kind(ObjectKind other) { return class_of(other).names == NameSpace::kTypes; }

  void list_fields(Fields& io) override {
    CatalogObject::list_fields(io);
    io.own(10, array_oid);
  }

  // It may rely only on the name and the two oids, since definitions can refer to each other.
  virtual std::unique_ptr<Type> make_type() const = 0;
  // Gives `type` this version, for uses outside a session.
  virtual void announce() const = 0;

  // From the catalog's UserTypes; the same for every version of this entry.
  Type* type = nullptr;
  Oid array_oid = kNoOid;
};

using TypePtr = std::shared_ptr<const TypeEntry>;

}  // namespace sw
