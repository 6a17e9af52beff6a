#include "base/interrupt.h"

#include <algorithm>

#include "base/clock.h"
#include "base/sql_error.h"
#include "base/working_session.h"

namespace sw {
namespace {

std::int64_t time_until_ms(std::int64_t deadline_ms) {
  return std::max<std::int64_t>(deadline_ms - monotonic_ms(), 0);
}

}  // namespace

void Interrupt::begin_statement(std::int64_t timeout_ms) {
  WorkingSession::set_current(this);
  if (flags_.load(std::memory_order_relaxed) != 0) flags_.fetch_and(~(kCancel | kHasDeadline));
  if (timeout_ms == 0) return;
  deadline_ms_ = monotonic_ms() + timeout_ms;
  flags_.fetch_or(kHasDeadline);
}

void Interrupt::limit_transaction(std::int64_t timeout_ms) {
  const bool is_running = (flags_.load(std::memory_order_relaxed) & kHasTransactionDeadline) != 0;
  if (is_running == (timeout_ms != 0)) return;
  if (is_running) {
    flags_.fetch_and(~kHasTransactionDeadline);
  } else {
    transaction_deadline_ms_ = monotonic_ms() + timeout_ms;
    flags_.fetch_or(kHasTransactionDeadline);
  }
}

std::int64_t Interrupt::transaction_time_left_ms() const {
  if ((flags_.load() & kHasTransactionDeadline) == 0) return kForever;
  return time_until_ms(transaction_deadline_ms_);
}

bool Interrupt::is_terminated() const {
  if (transaction_time_left_ms() == 0) flags_.fetch_or(kTerminate | kTransactionTimedOut);
  return (flags_.load() & kTerminate) != 0;
}

void Interrupt::park(std::int64_t timeout_ms) {
  check();
  if ((flags_.load() & kHasDeadline) != 0) {
    timeout_ms = shorter_timeout(timeout_ms, time_until_ms(deadline_ms_));
  }
  timeout_ms = shorter_timeout(timeout_ms, transaction_time_left_ms());
  if (woken_.exchange(0) == 0) {
    futex_wait(woken_, 0, timeout_ms);
    woken_.exchange(0);
  }
  check();
}

void Interrupt::wake() {
  if (woken_.exchange(1) == 0) futex_wake_one(woken_);
}

void Interrupt::raise(std::uint32_t flag) {
  flags_.fetch_or(flag);
  wake();
}

void Interrupt::throw_if_due() const {
  const bool is_ending = is_terminated();
  const std::uint32_t flags = flags_.load();
  if ((flags & kTransactionTimedOut) != 0) {
    throw SqlError(SqlState::kTransactionTimeout,
                   "terminating connection due to transaction timeout");
  }
  if (is_ending) {
    throw SqlError(SqlState::kAdminShutdown, "terminating connection due to administrator command");
  }
  if ((flags & kCancel) != 0) {
    throw SqlError(SqlState::kQueryCanceled, "canceling statement due to user request");
  }
  if ((flags & kHasDeadline) != 0 && monotonic_ms() >= deadline_ms_) {
    throw SqlError(SqlState::kQueryCanceled, "canceling statement due to statement timeout");
  }
}

}  // namespace sw
