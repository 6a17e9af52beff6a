// Injection points name the dangerous moments of a protocol, so that a test can stop a thread
// there or make it fail. Outside tests a point costs one load.
#pragma once

#include <atomic>
#include <string_view>

namespace sw {

class InjectionHandler {
 public:
  virtual ~InjectionHandler() = default;
  virtual void reach(std::string_view point) = 0;

  // This thread's, or null.
  static InjectionHandler* current() {
    return was_ever_set_.load(std::memory_order_relaxed) ? current_ : nullptr;
  }
  // Only tests make handlers. The workers of run_in_parallel() inherit theirs.
  static void set_current(InjectionHandler* handler) {
    if (handler != nullptr) was_ever_set_.store(true, std::memory_order_relaxed);
    current_ = handler;
  }

 private:
  // In the shared library, reading a thread-local takes a call.
  static inline constinit std::atomic<bool> was_ever_set_{false};
  static inline constinit thread_local InjectionHandler* current_ = nullptr;
};

inline void injection_point(std::string_view point) {
  if (InjectionHandler* handler = InjectionHandler::current()) [[unlikely]] {
    handler->reach(point);
  }
}

}  // namespace sw
