#include "executor/deferred_checks.h"

#include "executor/constraints/conflict_check.h"
#include "executor/constraints/key_check.h"
#include "executor/triggers/deferred_triggers.h"
#include "table/table_index.h"
#include "txn/transaction.h"

namespace sw {

DeferredChecks::DeferredChecks(Transaction& txn) : txn_(txn) {}

DeferredChecks::~DeferredChecks() = default;

bool DeferredChecks::is_empty() const {
  return key_checks_.empty() && conflict_checks_.empty() && triggers_ == nullptr;
}

std::size_t DeferredChecks::trigger_event_count() const {
  return triggers_ == nullptr ? 0 : triggers_->event_count();
}

bool DeferredChecks::has_trigger_events_on(Oid table) const {
  return triggers_ != nullptr && triggers_->has_waiting_on(table);
}

void DeferredChecks::run_all(const ExecutionContext& context) {
  run_due(/*is_all_due=*/true, context);
}

void DeferredChecks::set_mode(std::span<const Oid> constraints, bool is_deferred,
                              const ExecutionContext& context) {
  txn_.on_rollback([this, earlier = modes_]() mutable { modes_ = std::move(earlier); });
  txn_.on_commit([this] { modes_ = {}; });
  if (constraints.empty()) modes_ = {.all_deferred = is_deferred};
  for (const Oid constraint : constraints) modes_.is_deferred[constraint] = is_deferred;
  run_due(/*is_all_due=*/false, context);
}

// Triggers come first, since they may add checks, or mend what those would find. The checks stay in
// their lists, because a rollback to a savepoint may undo what let them pass.
void DeferredChecks::run_due(bool is_all_due, const ExecutionContext& context) {
  const auto is_due = [&](const auto& constraint) { return is_all_due || !defers(constraint); };
  if (triggers_ != nullptr) triggers_->fire(is_due, context);
  for (const ConflictCheck& check : conflict_checks_) {
    if (is_due(check)) check.run(context);
  }
  for (const KeyCheck& check : key_checks_) {
    if (is_due(check.link->key)) check.run(context);
  }
}

bool DeferredChecks::defers(Oid constraint, bool is_initially_deferred) const {
  const auto named = modes_.is_deferred.find(constraint);
  if (named != modes_.is_deferred.end()) return named->second;
  return modes_.all_deferred.value_or(is_initially_deferred);
}

bool DeferredChecks::defers(const ForeignKey& key) const {
  return key.is_deferrable && defers(key.oid, key.is_initially_deferred);
}

bool DeferredChecks::defers(const ConflictCheck& check) const {
  const Deferral& deferral = check.index->definition().deferral.value();
  return defers(deferral.constraint, deferral.is_initially_deferred);
}

bool DeferredChecks::defers(const TriggerEntry& trigger) const {
  return trigger.is_deferrable && defers(trigger.constraint_oid, trigger.is_initially_deferred);
}

template <typename Check>
void DeferredChecks::keep(std::vector<Check>& checks, Check check) {
  txn_.on_rollback([&checks, count = checks.size()] {
    while (checks.size() > count) checks.pop_back();
  });
  if (checks.empty()) txn_.on_commit([&checks] { checks.clear(); });
  checks.push_back(std::move(check));
}

void DeferredChecks::add(KeyCheck check) { keep(key_checks_, std::move(check)); }

void DeferredChecks::add(ConflictCheck check) { keep(conflict_checks_, std::move(check)); }

DeferredTriggers& DeferredChecks::triggers(const ExecutionContext& context) {
  if (triggers_ != nullptr) return *triggers_;
  txn_.on_rollback([this] { triggers_.reset(); });
  txn_.on_commit([this] { triggers_.reset(); });
  triggers_ = std::make_unique<DeferredTriggers>(context);
  return *triggers_;
}

}  // namespace sw
