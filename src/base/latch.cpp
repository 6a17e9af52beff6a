#include "base/latch.h"

#include "base/futex.h"

namespace sw {
namespace {

// Long enough for a holder on another core to finish with a page.
constexpr int kSpinsBeforeParking = 64;

void relax_cpu() {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#endif
}

}  // namespace

void Latch::wait_for(bool (Latch::*try_acquire)()) {
  for (int spin = 0; spin < kSpinsBeforeParking; ++spin) {
    relax_cpu();
    if ((this->*try_acquire)()) return;
  }
  const std::uint32_t obstacles = try_acquire == &Latch::try_lock ? ~kParked : kWriter | kParked;
  while (!(this->*try_acquire)()) {
    std::uint32_t state = state_.load(std::memory_order_relaxed);
    if ((state & obstacles) != 0 && state_.compare_exchange_strong(state, state | kParked)) {
      futex_wait(state_, state | kParked);
    }
  }
}

void Latch::wake() { futex_wake_all(state_); }

void Latch::wake_after_readers() {
  // If a writer slipped in, it inherits the flag and does the waking.
  std::uint32_t expected = kParked;
  if (state_.compare_exchange_strong(expected, 0)) wake();
}

}  // namespace sw
