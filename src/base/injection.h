// Injection points name the dangerous moments of a protocol, so that a test can stop a thread
// there or make it fail. Outside tests a point costs one thread-local load.
#pragma once

#include <string_view>

namespace sw {

class InjectionHandler {
 public:
  virtual ~InjectionHandler() = default;
  virtual void reach(std::string_view point) = 0;
};

// Set only by tests. The workers of run_in_parallel() inherit it.
inline constinit thread_local InjectionHandler* injection_handler = nullptr;

inline void injection_point(std::string_view point) {
  if (injection_handler != nullptr) [[unlikely]] {
    injection_handler->reach(point);
  }
}

}  // namespace sw
