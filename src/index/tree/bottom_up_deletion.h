// Finds dead entries in a leaf that old versions of unchanged keys are filling, at a bounded cost
// in looks at the heap.
#pragma once

#include <vector>

#include "index/index.h"
#include "index/tree/leaf.h"
#include "index/tree/page_ops.h"

namespace sw::tree {

// In the leaf's order.
std::vector<SlotTid> find_dead_versions(const Leaf& leaf, Bytes incoming_key, InsertHints& hints);

}  // namespace sw::tree
