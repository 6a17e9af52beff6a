// Checks for an interrupt once in a while, for loops whose steps are too short to check at each.
#pragma once

#include <cstddef>

#include "base/interrupt.h"

namespace sw {

class InterruptPacer {
 public:
  // `interrupt` may be null.
  explicit InterruptPacer(const Interrupt* interrupt) : interrupt_(interrupt) {}

  // Counts a step that reads about this many bytes. May throw what Interrupt::check() does.
  void step(std::size_t bytes = 0) {
    work_ += bytes + 1;
    if (work_ < kWorkBetweenChecks) return;
    work_ = 0;
    if (interrupt_ != nullptr) interrupt_->check();
  }

 private:
  static constexpr std::size_t kWorkBetweenChecks = 16384;

  const Interrupt* interrupt_;
  std::size_t work_ = 0;
};

}  // namespace sw
