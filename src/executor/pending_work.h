// What a statement's changes leave to be done at its end. Not thread-safe.
//
// Each part is made when it is first used, so a statement that leaves nothing allocates nothing.
#pragma once

#include <memory>
#include <vector>

#include "executor/execution_context.h"

namespace sw {

class ForeignKeyQueue;
class TriggerQueue;
struct ConflictCheck;
struct TableEntry;
struct UnsettledConflict;

class PendingWork {
 public:
  // The context must outlive it.
  explicit PendingWork(const ExecutionContext& context);
  ~PendingWork();

  ForeignKeyQueue& foreign_keys();
  TriggerQueue& triggers();
  void add_conflict(const TableEntry& table, const UnsettledConflict& conflict);

  // Enforces the foreign keys, whose actions may add to the rest; then the deferrable unique and
  // exclusion constraints; and then fires the AFTER triggers. What is deferred passes to the
  // transaction. That leaves it ready for another statement.
  void finish();

 private:
  const ExecutionContext& context_;
  std::unique_ptr<ForeignKeyQueue> foreign_keys_;
  std::vector<ConflictCheck> conflicts_;
  std::unique_ptr<TriggerQueue> triggers_;
};

}  // namespace sw
