#include "catalog/lasting_objects.h"

#include <algorithm>

#include "base/sql_error.h"
#include "catalog/stored_expression.h"

namespace sw {
namespace {

bool goes_with_session(Oid oid, const CatalogSnapshot& catalog) {
  if (oid < kFirstUserOid) return false;
  ObjectPtr object = catalog.find(oid);
  if (object == nullptr) object = catalog.holder_of(oid);
  return object != nullptr && !is_stored(*object, catalog);
}

}  // namespace

ObjectPtr lasting_part_of(const ObjectPtr& object, const CatalogSnapshot& catalog) {
  ObjectPtr part =
      without_parts_naming(*object, [&](Oid named) { return goes_with_session(named, catalog); });
  if (part == nullptr) part = object;

  // A relation is only named, by a constant that may mean nothing after a restart.
  const auto needs_temporary = [&](const Dependency& edge) {
    const Oid needed = edge.referenced.object;
    return catalog.find<Relation>(needed) == nullptr && goes_with_session(needed, catalog);
  };
  if (std::ranges::none_of(part->dependencies(), needs_temporary)) return part;
  const bool holds_values = Relation::has_kind(object->kind) || TypeEntry::has_kind(object->kind);
  if (!holds_values && !is_stored(*object, catalog)) return nullptr;
  throw unsupported(fmt::format("using a temporary type in permanent {} \"{}\"",
                                to_string(object->kind), object->name));
}

}  // namespace sw
