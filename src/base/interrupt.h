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

  void cancel() { raise(kCancel); }
  // Unlike a cancel, this lasts.
  void terminate() { raise(kTerminate); }
  bool is_terminated() const { return (flags_.load() & kTerminate) != 0; }

  // Throws 57014 after a cancel or the timeout, and 57P01 after terminate().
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

  void raise(std::uint32_t flag);
  void throw_if_due() const;

  std::atomic<std::uint32_t> flags_{0};
  std::atomic<std::uint32_t> woken_{0};
  std::atomic<std::int64_t> deadline_ms_{0};
};

}  // namespace sw
