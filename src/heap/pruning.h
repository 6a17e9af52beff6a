#pragma once

#include "heap/heap_ops.h"
#include "heap/visibility.h"

namespace sw {

// The edits that remove every version that no snapshot can see, and every mark of rolled-back work.
// A root's slot is kept, dead or redirected, because indexes point at it.
HeapPrune plan_pruning(HeapPage page, const Horizon& horizon);

}  // namespace sw
