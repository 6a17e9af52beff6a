// Limits on nesting assume Linux's usual stack of 8 MB. A program that embeds the engine may call
// it from a thread with less.
#pragma once

namespace sw {

// `usual_limit`, lowered in proportion if this thread's stack is smaller.
int nesting_limit_of_thread(int usual_limit);

}  // namespace sw
