#include "txn/wait_line.h"

#include <utility>

#include "txn/transaction_manager.h"

namespace sw {

void WaitLine::join(std::uint64_t ticket, SessionSlot& waiter) {
  const std::scoped_lock lock(mutex_);
  waiters_.emplace(ticket, &waiter);
}

void WaitLine::leave(std::uint64_t ticket) noexcept {
  std::unique_lock lock(mutex_);
  waiters_.erase(ticket);
  wake_first(lock);
}

void WaitLine::open() noexcept {
  std::unique_lock lock(mutex_);
  is_open_ = true;
  wake_first(lock);
}

bool WaitLine::is_turn_of(std::uint64_t ticket) const {
  const std::scoped_lock lock(mutex_);
  return is_open_ && waiters_.begin()->first == ticket;
}

void WaitLine::wake_first(std::unique_lock<std::mutex>& lock) {
  if (!is_open_ || waiters_.empty()) return;
  SessionSlot* first = waiters_.begin()->second;
  lock.unlock();
  first->wake();
}

void WaitTurn::wait_for(const std::vector<Blocker>& blockers, DeadlockRole role) {
  pass();
  LockManager& locks = txn_.manager().locks();
  if (ticket_ == 0) ticket_ = locks.take_ticket();
  const Blocker& first = blockers.front();
  line_ = first.slot->join_line(first.progress, ticket_, txn_.slot_);
  if (line_ == nullptr) return;
  locks.wait_for(txn_.slot_, blockers, role, txn_.settings(),
                 [&] { return line_->is_turn_of(ticket_); });
}

void WaitTurn::pass() noexcept {
  if (line_ != nullptr) std::exchange(line_, nullptr)->leave(ticket_);
}

}  // namespace sw
