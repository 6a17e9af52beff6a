// Those who wait for one transaction go on one at a time, in the order in which they first began to
// wait. So the oldest waiter for a row gets it, and one that has to wait again keeps its seniority.
//
// A turn lasts only for a look at the row. Nobody sleeps while it is theirs, so a line adds nothing
// to the graph of waits, and cannot cause a deadlock.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "txn/transaction.h"

namespace sw {

// The waiters for one step of a transaction's progress. Thread-safe.
class WaitLine {
 public:
  void join(std::uint64_t ticket, SessionSlot& waiter);
  void leave(std::uint64_t ticket) noexcept;
  // The step has been made. Requires: nobody will join.
  void open() noexcept;
  bool is_turn_of(std::uint64_t ticket) const;

 private:
  void wake_first(std::unique_lock<std::mutex>& lock);

  mutable std::mutex mutex_;
  std::map<std::uint64_t, SessionSlot*> waiters_;
  bool is_open_ = false;
};

// A session's seniority throughout its attempts on one row. It costs nothing unless it waits.
class WaitTurn {
 public:
  explicit WaitTurn(Transaction& txn) : txn_(txn) {}
  WaitTurn(const WaitTurn&) = delete;
  WaitTurn& operator=(const WaitTurn&) = delete;
  ~WaitTurn() { pass(); }

  // As Transaction::wait_for(), but the later waiters stay asleep until the next call or the end of
  // this object. Until then the caller must wait for no other transaction.
  void wait_for(const std::vector<Blocker>& blockers, DeadlockRole role = DeadlockRole::kEqual);

 private:
  void pass() noexcept;

  Transaction& txn_;
  // Zero before the first wait.
  std::uint64_t ticket_ = 0;
  std::shared_ptr<WaitLine> line_;
};

}  // namespace sw
