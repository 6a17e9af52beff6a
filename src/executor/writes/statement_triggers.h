// Fires the statement triggers of an INSERT, UPDATE, DELETE or MERGE.
#pragma once

#include <vector>

#include "executor/steps.h"
#include "executor/triggers/trigger_set.h"
#include "heap/row_layout.h"

namespace sw {

// One operation that a statement may apply to its target.
struct TriggeringOperation {
  // Null if it has no triggers.
  TriggerSetPtr triggers;
  // As AssignedColumns::named.
  ColumnSet named;
};

// The BEFORE triggers of the operations fire in this order, and their AFTER triggers in reverse.
// Gives `write` itself if there are none.
StepPtr with_statement_triggers(StepPtr write, std::vector<TriggeringOperation> operations);

}  // namespace sw
