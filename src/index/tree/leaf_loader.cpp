#include "index/tree/leaf_loader.h"

#include <cstring>
#include <utility>

namespace sw::tree {

// Rebuilds the leaf with the pending entry, or leaves it alone if that would overfill it.
[[gnu::noinline]] bool LeafLoader::shorten_prefix(std::size_t prefix_bytes) {
  leaf_->finish();
  PageBuffer before;
  std::memcpy(before.bytes, page_, kPageBytes);
  const Leaf leaf(before.bytes);

  LeafBuilder rebuilt(page_, last_key().substr(0, prefix_bytes), limit_bytes_);
  if (rebuilt.add_all(leaf, 0, leaf.count(), Duplicates::kKeep) && add_pending_to(rebuilt)) {
    leaf_ = rebuilt;
    return true;
  }
  std::memcpy(page_, before.bytes, kPageBytes);
  return false;
}

// The prefix begins as the whole first key, and shrinks as others arrive.
[[gnu::noinline]] void LeafLoader::start_leaf() {
  Position start{last_key(), list_.empty() ? last_tid_ : first_tid(list_.bytes())};
  if (leaf_) {
    leaf_->finish();
    const Leaf full(page_);
    const std::size_t last = full.count() - 1;
    start = separator_between({full.key(last), last_tid(full.entry(last).tids)}, start);
  }
  page_ = level_.start_node(start);
  leaf_.emplace(page_, last_key(), limit_bytes_);
  add_pending_to(*leaf_);
}

LevelWriter& LeafLoader::finish() {
  if (std::exchange(has_pending_, false)) place_pending();
  if (leaf_) leaf_->finish();
  return level_;
}

}  // namespace sw::tree
