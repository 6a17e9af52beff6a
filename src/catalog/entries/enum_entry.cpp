#include "catalog/entries/enum_entry.h"

#include "types/quoting.h"

namespace sw {

constinit const ObjectClass EnumEntry::kClass = class_for<EnumEntry>({
    .kind = ObjectKind::kEnum,
    .noun = "type",
    .names = NameSpace::kTypes,
    .privileges = privilege::kUsage,
    .public_privileges = privilege::kUsage,
});

void list_fields(Fields& io, EnumLabel& label) {
  io(1, label.name);
  io(2, label.key);
}

void EnumEntry::list_fields(Fields& io) {
  TypeEntry::list_fields(io);
  EnumDefinition stored = io.is_reading() ? EnumDefinition() : *definition;
  io(20, stored.labels);
  io.own(21, label_oids);
  if (io.is_reading()) definition = std::make_shared<const EnumDefinition>(std::move(stored));
}

void EnumEntry::derive() {
  definition = std::make_shared<const EnumDefinition>(
      EnumDefinition{quote_identifier(name), definition->labels});
}

std::unique_ptr<Type> EnumEntry::make_type() const {
  return std::make_unique<EnumType>(oid, array_oid, name);
}

void EnumEntry::announce() const {
  static_cast<EnumType*>(type)->set_fallback_definition(definition);
}

}  // namespace sw
