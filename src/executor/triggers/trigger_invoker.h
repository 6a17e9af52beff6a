// Calls the function of one trigger, for one operation. Not thread-safe.
#pragma once

#include "catalog/entries/trigger_entry.h"
#include "executor/execution_context.h"

namespace sw {

class TriggerInvoker {
 public:
  // The context must outlive it.
  TriggerInvoker(TriggerPtr trigger, RelationPtr relation, TriggerOperation operation,
                 const ExecutionContext& context);

  const TriggerEntry& trigger() const { return *trigger_; }
  // The trigger is shown those that it asks for. They must outlive the calls.
  void offer_transition_tables(const TransitionTable& old_rows, const TransitionTable& new_rows);

  // The arguments are as in TriggerCall. Returns false if the function gives NULL. It may run any
  // statement, so the caller must hold no latch.
  bool invoke(Row old_row, Row new_row, std::span<Value> returned, Arena& arena);

 private:
  TriggerPtr trigger_;
  const ExecutionContext& context_;
  TriggerCall call_;
  // Made at the first call.
  ExprPtr function_call_;
};

}  // namespace sw
