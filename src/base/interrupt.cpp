#include "base/interrupt.h"

#include <algorithm>

#include "base/clock.h"
#include "base/sql_error.h"

namespace sw {

void Interrupt::begin_statement(std::int64_t timeout_ms) {
  if (flags_.load(std::memory_order_relaxed) != 0) flags_.fetch_and(kTerminate);
  if (timeout_ms == 0) return;
  deadline_ms_ = monotonic_ms() + timeout_ms;
  flags_.fetch_or(kHasDeadline);
}

void Interrupt::park(std::int64_t timeout_ms) {
  check();
  if ((flags_.load() & kHasDeadline) != 0) {
    const std::int64_t left_ms = std::max<std::int64_t>(deadline_ms_ - monotonic_ms(), 0);
    timeout_ms = timeout_ms == kForever ? left_ms : std::min(timeout_ms, left_ms);
  }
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
  const std::uint32_t flags = flags_.load();
  if ((flags & kTerminate) != 0) {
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
