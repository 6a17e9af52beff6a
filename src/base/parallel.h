#pragma once

#include <cstddef>

#include "base/function_ref.h"

namespace sw {

// Calls work(0) on this thread and work(1) to work(count - 1) on threads of their own. Returns when
// all have ended, and then rethrows the first exception, if any. Work that gets no thread follows
// work(0), so no part may wait for another.
void run_in_parallel(std::size_t count, FunctionRef<void(std::size_t worker)> work);

}  // namespace sw
