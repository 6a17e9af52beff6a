// The triggers of one statement, with its WITH queries and its foreign keys' actions: it fires
// those that come before a change, and keeps the others for the statement's end. Not thread-safe.
//
// However many parts of a statement apply one operation to one relation, they make one
// TriggeredWrite. So its statement triggers fire once, and its transition tables have all the rows.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "executor/triggers/transition_rows.h"
#include "executor/triggers/trigger_event.h"
#include "executor/triggers/trigger_invoker.h"
#include "executor/triggers/trigger_set.h"
#include "heap/row_layout.h"

namespace sw {

// Throughout, `named` has the columns that count as updated for UPDATE OF. Rows are whole, and
// empty if the operation has no such row.
class TriggeredWrite {
 public:
  // Its events go to `events`, under `number`.
  TriggeredWrite(TriggerSetPtr set, std::uint32_t number, TriggerEventStore& events,
                 const ExecutionContext& context);

  const TriggerSet& set() const { return *set_; }

  // Each part calls these two, even if it changes no row.
  void before_statement(const ColumnSet& named = {});
  void after_statement();

  // Fires the BEFORE or INSTEAD OF triggers, and returns false if one of them skips the row. What
  // they put in `new_row` may borrow from `old_row` or from the arena.
  bool before_row(Row old_row, std::span<Value> new_row, const ColumnSet& named, Arena& arena);
  void after_row(Row old_row, Row new_row, const ColumnSet& named);

 private:
  friend class TriggerQueue;

  // Whether it is enabled, is for these columns, and has its condition met.
  bool applies(const CompiledTrigger& trigger, Row old_row, Row new_row, const ColumnSet& named);
  // `position` is the event's place in the queue.
  void fire(const TriggerEvent& event, std::size_t position);
  void end_statement();

  const TriggerSetPtr set_;
  const std::uint32_t number_;
  TriggerEventStore& events_;
  const ExecutionContext& context_;
  // One for each of the set's triggers.
  std::vector<TriggerInvoker> invokers_;
  // Set only if the set keeps either.
  std::optional<TransitionRows> old_rows_;
  std::optional<TransitionRows> new_rows_;

  bool has_begun_ = false;
  // By any of the parts so far.
  ColumnSet named_;
  // The statement events before this one were queued by a part that was not the last.
  std::size_t last_part_end_ = 0;

  Arena arena_;
  std::vector<Value> both_rows_;
  std::vector<Value> returned_;
};

class TriggerQueue {
 public:
  // The context must outlive it.
  explicit TriggerQueue(const ExecutionContext& context);

  // It lasts as long as the queue.
  TriggeredWrite& write_for(const TriggerSetPtr& set);

  // Fires the AFTER triggers, or defers them. That leaves it ready for another statement.
  void fire();

 private:
  const ExecutionContext& context_;
  TriggerEventStore events_;
  std::vector<std::unique_ptr<TriggeredWrite>> writes_;
};

}  // namespace sw
