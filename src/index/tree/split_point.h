// Where to cut a full node, so that pages end up full and separators short.
#pragma once

#include "index/tree/inner.h"
#include "index/tree/leaf.h"

namespace sw::tree {

struct LeafSplit {
  // The entries before this slot stay on the left.
  std::size_t slot;
  OwnedPosition separator;
};

// `incoming` is the entry that did not fit. Requires: the leaf has two entries or more.
LeafSplit choose_leaf_split(const Leaf& leaf, const Fences& fences, Position incoming,
                            int fillfactor);

// The slot whose separator moves up. `growing_child` is the one about to split. Requires: the node
// has three separators or more.
std::size_t choose_inner_split(const Inner& node, std::size_t growing_child);

}  // namespace sw::tree
