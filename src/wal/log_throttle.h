// Holds page changes back while the log is as long as it may be, until a checkpoint has shortened
// it. Thread-safe.
//
// A writer waits here with its pages latched, and the checkpoint may need just those. So while the
// checkpoint waits for others, it lets each writer take one step a millisecond.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>

#include "base/ids.h"

namespace sw {

class LogThrottle {
 public:
  // Lets writers creep on for as long as it lives.
  class Yield {
   public:
    explicit Yield(LogThrottle& throttle) : throttle_(throttle) { throttle_.set_yielding(true); }
    Yield(const Yield&) = delete;
    Yield& operator=(const Yield&) = delete;
    ~Yield() { throttle_.set_yielding(false); }

   private:
    LogThrottle& throttle_;
  };

  // Called before a record is added to a log that ends at `end`.
  void admit(Lsn end) {
    if (end >= limit_.load(std::memory_order_relaxed)) [[unlikely]] {
      wait(end);
    }
  }

  void set_limit(Lsn limit);
  void lift() { set_limit(kUnlimited); }

 private:
  static constexpr Lsn kUnlimited{UINT64_MAX};

  void wait(Lsn end);
  void set_yielding(bool yielding);

  std::atomic<Lsn> limit_{kUnlimited};
  std::mutex mutex_;
  std::condition_variable changed_;
  bool is_yielding_ = false;
};

}  // namespace sw
