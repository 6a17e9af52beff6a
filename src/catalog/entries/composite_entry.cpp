#include "catalog/entries/composite_entry.h"

#include <fmt/core.h>

#include "catalog/stored_expression.h"
#include "types/builtin_types.h"

namespace sw {

constinit const ObjectClass CompositeEntry::kClass = class_for<CompositeEntry>({
    .kind = ObjectKind::kComposite,
    .noun = "type",
    .names = NameSpace::kRelations,
    .privileges = privilege::kUsage,
    .public_privileges = privilege::kUsage,
    .granted_as = ObjectKind::kEnum,
});

void CompositeEntry::add_dependencies(Dependencies& edges) const {
  for (const ColumnNo number : live_columns()) {
    depend_on_type(edges, ObjectAddress::column(oid, number), columns[number].type);
  }
}

std::string CompositeEntry::describe_part(const ObjectAddress& part) const {
  return fmt::format("column {} of composite", columns[part.member].name);
}

// It gives up its type, which may be dropped in its turn.
void CompositeEntry::remove_part(const ObjectAddress& part) {
  columns[part.member] = {.type = {bytea_type()}, .is_dropped = true};
}

}  // namespace sw
