#include "base/stack_depth.h"

#include <algorithm>
#include <cstddef>

#include <pthread.h>

namespace sw {
namespace {

// A little of the usual stack goes to the environment and to guard pages.
constexpr std::size_t kUsualStackBytes = std::size_t{7} << 20;

std::size_t stack_bytes_of_thread() {
  pthread_attr_t attributes;
  std::size_t bytes = kUsualStackBytes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return bytes;
  pthread_attr_getstacksize(&attributes, &bytes);
  pthread_attr_destroy(&attributes);
  return bytes;
}

}  // namespace

int nesting_limit_of_thread(int usual_limit) {
  thread_local const std::size_t usable_bytes = std::min(stack_bytes_of_thread(), kUsualStackBytes);
  return static_cast<int>(usual_limit * usable_bytes / kUsualStackBytes);
}

}  // namespace sw
