// How a session is cancelled, timed out, terminated or woken from a wait. Thread-safe.
//
// Whatever may run long calls check() about once a page or batch, while it holds no latch.
#pragma once

#include <atomic>
#include <cstdint>

#include "base/futex.h"

namespace sw {

class Interrupt {
 public:
  // Forgets an earlier cancel, and starts the statement's timeout (none if zero).
  void begin_statement(std::int64_t timeout_ms);

  // The session is terminated once `timeout_ms` has passed. A limit that is already running is
  // left as it is, and zero lifts it. For the session's thread only.
  void limit_transaction(std::int64_t timeout_ms);
  // Until that limit, or kForever if there is none.
  std::int64_t transaction_time_left_ms() const;

  void cancel() { raise(kCancel); }
  // Unlike a cancel, this lasts.
  void terminate() { raise(kTerminate); }
  // Also true from the moment that a transaction passes its limit.
  bool is_terminated() const;

  // Throws 57014 after a cancel or the statement's timeout, 25P04 after the transaction's, and
  // 57P01 after terminate().
  void check() const {
    if (flags_.load(std::memory_order_relaxed) != 0) throw_if_due();
  }

  // Sleeps until wake(), an interruption or the end of `timeout_ms`, then calls check(). A wake()
  // since the previous park counts, and wake-ups may be spurious. For the session's thread only.
  void park(std::int64_t timeout_ms = kForever);
  void wake();

 private:
  static constexpr std::uint32_t kCancel = 1;
  static constexpr std::uint32_t kTerminate = 2;
  static constexpr std::uint32_t kHasDeadline = 4;
  static constexpr std::uint32_t kHasTransactionDeadline = 8;
  static constexpr std::uint32_t kTransactionTimedOut = 16;

  void raise(std::uint32_t flag);
  void throw_if_due() const;

  // Whoever sees that the transaction's deadline has passed records that here, so that it is still
  // known once the rollback has lifted the limit.
  mutable std::atomic<std::uint32_t> flags_{0};
  std::atomic<std::uint32_t> woken_{0};
  std::atomic<std::int64_t> deadline_ms_{0};
  std::atomic<std::int64_t> transaction_deadline_ms_{0};
};

}  // namespace sw
