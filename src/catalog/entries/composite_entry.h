// What CREATE TYPE ... AS (...) makes: a relation that has no rows, and exists for its row type.
// Its owner, privileges and comment are shown as those of that type.
#pragma once

#include "catalog/entries/relation.h"

namespace sw {

struct CompositeEntry : EntryOf<ObjectKind::kComposite, Relation> {
  static const ObjectClass kClass;
  void add_dependencies(Dependencies& edges) const override;
  std::string describe_part(const ObjectAddress& part) const override;
  void remove_part(const ObjectAddress& part) override;
};

}  // namespace sw
