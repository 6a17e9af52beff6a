// The triggers that one operation on one relation may fire, ready to run. Immutable.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "catalog/entries/trigger_entry.h"
#include "expr/compiled_expr.h"

namespace sw {

struct CompiledTrigger {
  TriggerPtr entry;
  // Over the old row followed by the new one.
  std::optional<CompiledExpr> condition;
};

struct TriggerSet {
  // Null if none of `triggers`, which are the relation's, is for this operation and enabled.
  static std::shared_ptr<const TriggerSet> compile(const RelationPtr& relation,
                                                   std::span<const TriggerPtr> triggers,
                                                   TriggerOperation operation);

  // Whether the two were compiled from the same versions of the same objects.
  bool is_same_as(const TriggerSet& other) const;
  // If so, a write must read whole rows.
  bool sees_rows() const { return has_before_row || has_after_row || keeps_old || keeps_new; }

  RelationPtr relation;
  TriggerOperation operation = TriggerOperation::kInsert;
  // In the order in which they fire.
  std::vector<CompiledTrigger> triggers;
  // A view's INSTEAD OF triggers count as BEFORE.
  bool has_before_row = false;
  bool has_after_row = false;
  // Whether one of them asks for that transition table.
  bool keeps_old = false;
  bool keeps_new = false;
};

using TriggerSetPtr = std::shared_ptr<const TriggerSet>;

}  // namespace sw
