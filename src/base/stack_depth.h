// Keeps recursion within the thread's real stack, whose size an embedding program chooses.
//
// Whatever recurses over something that a user wrote calls check_stack_depth() at each level.
// Destructors cannot throw, so whatever builds a tree also bounds its depth, by
// nesting_limit_of_thread().
#pragma once

#include <cstdint>

#include "base/sql_error.h"

namespace sw {

namespace stack_detail {

// Frames at or above this address are safe. It starts above them all, so that a thread's first
// check takes the slow path, which measures the stack.
inline thread_local constinit std::uintptr_t lowest_safe_address = UINTPTR_MAX;

void measure_or_throw(std::uintptr_t frame);

}  // namespace stack_detail

// 54001.
SqlError stack_depth_exceeded();

// Throws 54001 if little of this thread's stack is left.
inline void check_stack_depth() {
  const auto frame = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  if (frame < stack_detail::lowest_safe_address) [[unlikely]] {
    stack_detail::measure_or_throw(frame);
  }
}

// `usual_limit`, which suits Linux's usual stack of 8 MB, lowered in proportion if this thread's
// stack is smaller.
int nesting_limit_of_thread(int usual_limit);

}  // namespace sw
