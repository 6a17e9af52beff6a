#include "txn/snapshot.h"

#include <mutex>

#include "base/scope_exit.h"
#include "txn/transaction_manager.h"

namespace sw {
namespace {

// Requires the slot's latch.
void publish_oldest_version(SessionSlot& slot) {
  std::uint64_t oldest = SessionSlot::kNoSnapshot;
  for (const CommitView* view : slot.views) oldest = std::min(oldest, view->version);
  slot.oldest_version.store(oldest, std::memory_order_release);
}

}  // namespace

Snapshot::Snapshot(Transaction& txn, Age age)
    : txn_(txn), aborted_(txn.manager_.aborted()), command_(txn.next_command_) {
  const bool repeats = age == Age::kByIsolation && txn.isolation_ == Isolation::kRepeatableRead;
  if (age == Age::kByIsolation) txn.has_taken_snapshot_ = true;
  if (repeats && !txn.first_snapshot_) txn.first_snapshot_.emplace(txn, Age::kLatest);

  SessionSlot& slot = txn.slot_;
  const std::scoped_lock lock(slot.latch);
  const ScopeExit publish([&] { publish_oldest_version(slot); });
  if (repeats) {
    view_ = txn.first_snapshot_->view_;
  } else {
    // Announced before the view is read: whoever computes a horizon meanwhile either waits for the
    // latch, or started from a view no newer than this one.
    slot.oldest_version = 0;
    txn.manager_.read_view(view_);
  }
  slot.views.push_back(&view_);
}

Snapshot::~Snapshot() {
  SessionSlot& slot = txn_.slot_;
  const std::scoped_lock lock(slot.latch);
  std::erase(slot.views, &view_);
  publish_oldest_version(slot);
}

bool Snapshot::is_own_earlier(Stamp stamp) const {
  return stamp.txn == txn_.id() && stamp.command < command_;
}

}  // namespace sw
