#include "txn/snapshot.h"

#include <mutex>
#include <utility>

#include "base/check.h"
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

Snapshot::Snapshot(Transaction& txn, Age age) : txn_(txn), aborted_(txn.manager_.aborted()) {
  take(age);
}

Snapshot::Snapshot(Transaction& txn, const CommitView& view)
    : txn_(txn), aborted_(txn.manager_.aborted()), view_(view), command_(txn.next_command_) {
  const std::scoped_lock lock(txn.slot_.latch);
  txn.slot_.views.push_back(&view_);
  publish_oldest_version(txn.slot_);
  is_held_ = true;
}

Snapshot::Snapshot(Transaction& txn, const Snapshot* model, Age age)
    : txn_(txn), aborted_(txn.manager_.aborted()) {
  take_like(model, age);
}

void Snapshot::take_like(const Snapshot* model, Age age) {
  if (model == nullptr) return take(age);
  SW_CHECK(!is_held_ && model->is_held_);
  command_ = model->command_;
  view_ = model->view_;
  // The slot's oldest version stays as it is, since the model is among its views.
  const std::scoped_lock lock(txn_.slot_.latch);
  txn_.slot_.views.push_back(&view_);
  is_held_ = true;
}

void Snapshot::take(Age age) {
  SW_CHECK(!is_held_);
  command_ = txn_.next_command_;
  const bool repeats = age == Age::kByIsolation && txn_.isolation_ == Isolation::kRepeatableRead;
  if (age == Age::kByIsolation) txn_.has_taken_snapshot_ = true;
  if (repeats && !txn_.first_snapshot_) txn_.first_snapshot_.emplace(txn_, Age::kLatest);

  SessionSlot& slot = txn_.slot_;
  const std::scoped_lock lock(slot.latch);
  const ScopeExit publish([&] { publish_oldest_version(slot); });
  if (repeats) {
    view_ = txn_.first_snapshot_->view_;
  } else {
    // Announced before the view is read: whoever computes a horizon meanwhile either waits for the
    // latch, or started from a view no newer than this one.
    slot.oldest_version = 0;
    txn_.manager_.read_view(view_);
  }
  slot.views.push_back(&view_);
  is_held_ = true;
}

void Snapshot::release() noexcept {
  if (!std::exchange(is_held_, false)) return;
  SessionSlot& slot = txn_.slot_;
  const std::scoped_lock lock(slot.latch);
  std::erase(slot.views, &view_);
  publish_oldest_version(slot);
}

bool Snapshot::is_own_earlier(Stamp stamp) const {
  return stamp.txn == txn_.id() && stamp.command < command_;
}

}  // namespace sw
