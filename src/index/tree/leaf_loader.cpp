#include "index/tree/leaf_loader.h"

#include <cstring>

namespace sw::tree {

void LeafLoader::place_pending() {
  const Bytes key = pending_key();
  bool placed = false;
  if (leaf_) {
    const std::size_t shared = common_prefix_bytes(leaf_->prefix(), key);
    placed =
        shared == leaf_->prefix().size() ? leaf_->add(key, tids_.bytes()) : shorten_prefix(shared);
  }
  if (!placed) start_leaf();
  last_tid_ = tids_.last();
  tids_.clear();
}

// Rebuilds the leaf with the pending entry, or leaves it alone if that would overfill it.
bool LeafLoader::shorten_prefix(std::size_t prefix_bytes) {
  leaf_->finish();
  PageBuffer before;
  std::memcpy(before.bytes, page_, kPageBytes);
  const Leaf leaf(before.bytes);

  LeafBuilder rebuilt(page_, pending_key().substr(0, prefix_bytes), limit_bytes_);
  if (rebuilt.add_all(leaf, 0, leaf.count(), Duplicates::kKeep) &&
      rebuilt.add(pending_key(), tids_.bytes())) {
    leaf_ = rebuilt;
    return true;
  }
  std::memcpy(page_, before.bytes, kPageBytes);
  return false;
}

// The prefix begins as the whole first key, and shrinks as others arrive.
void LeafLoader::start_leaf() {
  Position start{pending_key(), first_tid(tids_.bytes())};
  if (leaf_) {
    leaf_->finish();
    const Leaf full(page_);
    start = separator_between({full.key(full.count() - 1), last_tid_}, start);
  }
  page_ = level_.start_node(start);
  leaf_.emplace(page_, pending_key(), limit_bytes_);
  leaf_->add(pending_key(), tids_.bytes());
}

LevelWriter& LeafLoader::finish() {
  if (!tids_.empty()) place_pending();
  if (leaf_) leaf_->finish();
  return level_;
}

}  // namespace sw::tree
