#include "base/stack_depth.h"

#include <algorithm>
#include <cstddef>

#include <pthread.h>

namespace sw {
namespace {

// A little of the usual stack goes to the environment and to guard pages.
constexpr std::size_t kUsualStackBytes = std::size_t{7} << 20;
// For what runs below the last check: the storage layers, libraries, unwinding and destructors.
constexpr std::size_t kReserveBytes = std::size_t{1} << 20;

struct ThreadStack {
  std::uintptr_t end = 0;
  std::size_t bytes = kUsualStackBytes;
};

ThreadStack measure_stack() {
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) {
    // The main thread's bounds are read from /proc, which takes a descriptor and memory.
    return {.end = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) - kUsualStackBytes};
  }
  void* end = nullptr;
  std::size_t bytes = 0;
  pthread_attr_getstack(&attributes, &end, &bytes);
  pthread_attr_destroy(&attributes);
  return {.end = reinterpret_cast<std::uintptr_t>(end), .bytes = bytes};
}

const ThreadStack& stack_of_thread() {
  thread_local const ThreadStack stack = measure_stack();
  return stack;
}

}  // namespace

void stack_detail::measure_or_throw(std::uintptr_t frame) {
  const ThreadStack& stack = stack_of_thread();
  lowest_safe_address = stack.end + std::min(kReserveBytes, stack.bytes / 3);
  // A frame beyond the end is on a coroutine's own stack, whose size we cannot know.
  if (frame < lowest_safe_address && frame >= stack.end) throw stack_depth_exceeded();
}

SqlError stack_depth_exceeded() {
  return SqlError(SqlState::kStatementTooComplex, "stack depth limit exceeded")
      .hint("Nest less deeply, or split the statement.");
}

int nesting_limit_of_thread(int usual_limit) {
  const std::size_t usable_bytes = std::min(stack_of_thread().bytes, kUsualStackBytes);
  return static_cast<int>(usual_limit * usable_bytes / kUsualStackBytes);
}

}  // namespace sw
