// Finding the triggers of a table or a view.
#pragma once

#include <string_view>
#include <vector>

#include "catalog/entries/trigger_entry.h"

namespace sw {

class CatalogSnapshot;

// By name, which is the order in which they fire.
std::vector<TriggerPtr> triggers_of(const CatalogSnapshot& catalog, Oid relation);

// These two give null if there is none. The second goes by the name of the constraint.
TriggerPtr find_trigger(const CatalogSnapshot& catalog, Oid relation, std::string_view name);
TriggerPtr find_constraint_trigger(const CatalogSnapshot& catalog, Oid table,
                                   std::string_view name);

// If so, the view is itself the target of such a write, and nothing goes to the relations in it.
bool has_instead_trigger(const CatalogSnapshot& catalog, Oid view, TriggerOperation operation);

}  // namespace sw
