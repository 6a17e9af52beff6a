#include "executor/deferred_checks.h"

#include "executor/constraints/key_check.h"
#include "txn/transaction.h"

namespace sw {

DeferredChecks::DeferredChecks(Transaction& txn) : txn_(txn) {}

DeferredChecks::~DeferredChecks() = default;

bool DeferredChecks::is_empty() const { return checks_.empty(); }

void DeferredChecks::run_all(const ExecutionContext& context) const {
  for (const KeyCheck& check : checks_) check.run(context);
}

void DeferredChecks::set_mode(std::span<const Oid> keys, bool is_deferred,
                              const ExecutionContext& context) {
  txn_.on_rollback([this, earlier = modes_]() mutable { modes_ = std::move(earlier); });
  txn_.on_commit([this] { modes_ = {}; });
  if (keys.empty()) modes_ = {.all_deferred = is_deferred};
  for (const Oid key : keys) modes_.is_deferred[key] = is_deferred;

  // They stay in the list, because a rollback to a savepoint may undo what let them pass.
  for (const KeyCheck& check : checks_) {
    if (!defers(check.link->key)) check.run(context);
  }
}

bool DeferredChecks::defers(const ForeignKey& key) const {
  if (!key.is_deferrable) return false;
  const auto named = modes_.is_deferred.find(key.oid);
  if (named != modes_.is_deferred.end()) return named->second;
  return modes_.all_deferred.value_or(key.is_initially_deferred);
}

void DeferredChecks::add(KeyCheck check) {
  txn_.on_rollback([this, count = checks_.size()] { keep_first(count); });
  if (checks_.empty()) txn_.on_commit([this] { keep_first(0); });
  checks_.push_back(std::move(check));
}

void DeferredChecks::keep_first(std::size_t count) {
  while (checks_.size() > count) checks_.pop_back();
}

}  // namespace sw
