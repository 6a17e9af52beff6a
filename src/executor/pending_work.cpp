#include "executor/pending_work.h"

#include <algorithm>

#include "executor/constraints/conflict_check.h"
#include "executor/constraints/foreign_key_queue.h"
#include "executor/deferred_checks.h"
#include "executor/triggers/trigger_queue.h"
#include "table/index_writer.h"

namespace sw {

PendingWork::PendingWork(const ExecutionContext& context) : context_(context) {}

PendingWork::~PendingWork() = default;

ForeignKeyQueue& PendingWork::foreign_keys() {
  if (foreign_keys_ == nullptr) foreign_keys_ = std::make_unique<ForeignKeyQueue>(context_);
  return *foreign_keys_;
}

TriggerQueue& PendingWork::triggers() {
  if (triggers_ == nullptr) triggers_ = std::make_unique<TriggerQueue>(context_);
  return *triggers_;
}

void PendingWork::add_conflict(const TableEntry& table, const UnsettledConflict& conflict) {
  auto check = std::ranges::find(conflicts_, conflict.index, &ConflictCheck::index);
  if (check == conflicts_.end()) {
    check = conflicts_.insert(check, {table.oid, table.table, conflict.index, KeyList(context_)});
  }
  const Value root = Value::from_int(static_cast<std::int64_t>(conflict.root.pack()));
  check->roots.add({&root, 1});
}

void PendingWork::finish() {
  if (foreign_keys_ != nullptr) foreign_keys_->enforce(*this);
  DeferredChecks* const deferred = context_.deferred_checks;
  for (ConflictCheck& check : conflicts_) {
    if (deferred != nullptr && deferred->defers(check)) {
      deferred->add(std::move(check));
    } else {
      check.run(context_);
    }
  }
  conflicts_.clear();
  if (triggers_ != nullptr) triggers_->fire();
}

}  // namespace sw
