// Verifies what a checksum cannot: that the pages of a heap make sense, and agree with its map.
#pragma once

#include "heap/heap.h"

namespace sw {

// Throws XX001, naming the relation and the page. Requires: nothing writes to the heap.
void check_heap(const Heap& heap, const Transaction& txn);

}  // namespace sw
