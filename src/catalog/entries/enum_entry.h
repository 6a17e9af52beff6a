// An enumerated type.
#pragma once

#include <vector>

#include "catalog/entries/type_entry.h"
#include "types/enum_type.h"

namespace sw {

struct EnumEntry : EntryOf<ObjectKind::kEnum, TypeEntry> {
  static const ObjectClass kClass;
  void list_fields(Fields& io) override;
  void derive() override;
  std::unique_ptr<Type> make_type() const override;
  void announce() const override;

  EnumDefinitionPtr definition;
  // One for each label, in the same order.
  std::vector<Oid> label_oids;
};

using EnumPtr = std::shared_ptr<const EnumEntry>;

}  // namespace sw
