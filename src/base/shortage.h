// For steps that must not be left undone when memory or descriptors run out: those that follow a
// commit record, undo a transaction, or write the log.
//
// Everything else fails its statement instead, and so gives back what it held. A step that waits
// here therefore gets its turn, and a reserve of memory usually spares it the wait.
#pragma once

#include <exception>

namespace sw {

// Whether it is std::bad_alloc, 53200 or 53000.
bool is_shortage(const std::exception& error) noexcept;

// Frees the reserve if there is one, and otherwise pauses. `attempt` counts from zero.
void outwait_shortage(int attempt) noexcept;

// Sets the reserve aside, unless it is there or memory is still short. Thread-safe.
void restore_memory_reserve() noexcept;

// Repeats `step` until it ends without a shortage, so a step that throws must be safe to repeat.
// Other exceptions pass.
template <typename Step>
void despite_shortage(const Step& step) {
  for (int attempt = 0;; ++attempt) {
    try {
      step();
      return;
    } catch (const std::exception& error) {
      if (!is_shortage(error)) throw;
    }
    outwait_shortage(attempt);
  }
}

}  // namespace sw
