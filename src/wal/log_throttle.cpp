#include "wal/log_throttle.h"

#include <chrono>

#include "base/injection.h"

namespace sw {
namespace {

constexpr std::chrono::milliseconds kStepWhileYielding{1};
// The wait cannot be cancelled, so a writer is let go now and then to notice an interrupt.
constexpr std::chrono::seconds kLongestHold{1};

}  // namespace

void LogThrottle::set_limit(Lsn limit) {
  const std::scoped_lock lock(mutex_);
  limit_.store(limit);
  changed_.notify_all();
}

void LogThrottle::set_yielding(bool yielding) {
  const std::scoped_lock lock(mutex_);
  is_yielding_ = yielding;
  changed_.notify_all();
}

void LogThrottle::wait(Lsn end) {
  injection_point("wal.throttled");
  const auto has_room = [&] { return end < limit_.load(); };
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, kLongestHold, [&] { return has_room() || is_yielding_; });
  changed_.wait_for(lock, kStepWhileYielding, has_room);
}

}  // namespace sw
