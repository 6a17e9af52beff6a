#include "catalog/triggers.h"

#include <algorithm>

#include "catalog/catalog_snapshot.h"

namespace sw {

std::vector<TriggerPtr> triggers_of(const CatalogSnapshot& catalog, Oid relation) {
  std::vector<TriggerPtr> triggers;
  for (const ObjectPtr& dependent : catalog.dependents_of(relation, ObjectKind::kTrigger)) {
    // That of another relation may name this one.
    if (dependent->parent == relation) triggers.push_back(entry_cast<TriggerEntry>(dependent));
  }
  std::ranges::sort(triggers, {}, &TriggerEntry::name);
  return triggers;
}

TriggerPtr find_trigger(const CatalogSnapshot& catalog, Oid relation, std::string_view name) {
  return entry_cast<TriggerEntry>(catalog.find_named(NameSpace::kTriggers, relation, name));
}

TriggerPtr find_constraint_trigger(const CatalogSnapshot& catalog, Oid table,
                                   std::string_view name) {
  for (const TriggerPtr& trigger : triggers_of(catalog, table)) {
    if (trigger->is_constraint() && trigger->constraint_name == name) return trigger;
  }
  return nullptr;
}

Privileges writes_by_trigger(const CatalogSnapshot& catalog, Oid view) {
  Privileges writes = 0;
  for (const TriggerPtr& trigger : triggers_of(catalog, view)) {
    if (trigger->timing != TriggerTiming::kInsteadOf) continue;
    if (trigger->fires_on(TriggerOperation::kInsert)) writes |= privilege::kInsert;
    if (trigger->fires_on(TriggerOperation::kUpdate)) writes |= privilege::kUpdate;
    if (trigger->fires_on(TriggerOperation::kDelete)) writes |= privilege::kDelete;
  }
  return writes;
}

}  // namespace sw
