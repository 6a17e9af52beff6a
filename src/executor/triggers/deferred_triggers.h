// The events of constraint triggers that one session's transaction has put off. For that session's
// thread only.
//
// All share one store, which spills, and from whose end a rollback cuts what it undoes. Firing
// removes nothing, because a rollback to a savepoint makes an event that fired since wait again.
// Each trigger's events fire in order, so one position says which of them still wait.
#pragma once

#include <vector>

#include "executor/execution_context.h"
#include "executor/triggers/trigger_event.h"

namespace sw {

class DeferredTriggers {
 public:
  // Adds the events of one statement. Each savepoint that is set meanwhile must end before the next
  // event is added, as those of a function do.
  class Batch {
   public:
    explicit Batch(DeferredTriggers& triggers) : triggers_(triggers) { triggers.prepare_undo(); }
    void add(const TriggerEntry& trigger, TriggerOperation operation, Row old_row, Row new_row);

   private:
    DeferredTriggers& triggers_;
  };

  // It follows the context's transaction through its hooks.
  explicit DeferredTriggers(const ExecutionContext& context);

  std::size_t event_count() const { return events_.size(); }
  bool has_waiting() const;
  bool has_waiting_on(Oid table) const;

  // Fires the waiting events of the triggers that are due, and those that these add.
  void fire(FunctionRef<bool(const TriggerEntry&)> is_due, const ExecutionContext& context);

 private:
  // The events of one trigger that wait are all those between two positions.
  struct Backlog {
    bool is_empty() const { return first >= end; }

    Oid trigger = kNoOid;
    Oid table = kNoOid;
    std::size_t first = 0;
    std::size_t end = 0;
  };

  void prepare_undo();
  // Returns whether any were due.
  bool fire_round(FunctionRef<bool(const TriggerEntry&)> is_due, const ExecutionContext& context);

  Transaction& txn_;
  TriggerEventStore events_;
  // An event names its trigger by a position in this.
  std::vector<Backlog> backlogs_;
};

}  // namespace sw
