// A four-byte reader-writer latch, for use with std::scoped_lock and std::shared_lock.
//
// Threads outnumber cores, so a waiter parks after the briefest spin. A waiting writer holds new
// readers back; therefore a thread must never take one latch twice, even in shared mode.
#pragma once

#include <atomic>
#include <cstdint>

namespace sw {

class Latch {
 public:
  bool try_lock() {
    std::uint32_t state = state_.load(std::memory_order_relaxed);
    return (state & ~kParked) == 0 &&
           state_.compare_exchange_strong(state, state | kWriter, std::memory_order_acquire);
  }
  void lock() {
    if (!try_lock()) wait_for(&Latch::try_lock);
  }
  void unlock() {
    if ((state_.exchange(0, std::memory_order_release) & kParked) != 0) wake();
  }

  bool try_lock_shared() {
    std::uint32_t state = state_.load(std::memory_order_relaxed);
    while ((state & (kWriter | kParked)) == 0) {
      if (state_.compare_exchange_weak(state, state + 1, std::memory_order_acquire)) return true;
    }
    return false;
  }
  void lock_shared() {
    if (!try_lock_shared()) wait_for(&Latch::try_lock_shared);
  }
  void unlock_shared() {
    if (state_.fetch_sub(1, std::memory_order_release) == (kParked | 1)) wake_after_readers();
  }

 private:
  // The low bits count readers.
  static constexpr std::uint32_t kWriter = 1U << 31;
  static constexpr std::uint32_t kParked = 1U << 30;

  void wait_for(bool (Latch::*try_acquire)());
  void wake();
  void wake_after_readers();

  std::atomic<std::uint32_t> state_{0};
};

}  // namespace sw
