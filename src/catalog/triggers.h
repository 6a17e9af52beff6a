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

// Which of privilege::kInsert, kUpdate and kDelete the view has an INSTEAD OF trigger for. It is
// itself the target of those writes, and nothing goes to the relations in it.
Privileges writes_by_trigger(const CatalogSnapshot& catalog, Oid view);

}  // namespace sw
