#include "index/tree/split_point.h"

#include <algorithm>
#include <optional>

namespace sw::tree {
namespace {

// New TIDs mostly come in order, so the pages that one key has filled will hardly grow.
constexpr std::size_t kSingleKeyFillPercent = 96;
constexpr std::size_t kInnerFillPercent = 90;
// How far a cut may stray from its target for the sake of a shorter separator.
constexpr std::size_t kLeewayPercent = 3;
constexpr int kInsertsThatShowAscent = 16;

// Element i is the size of the entries before slot i.
std::vector<std::size_t> running_sizes(const Leaf& leaf) {
  std::vector<std::size_t> sizes(leaf.count() + 1);
  for (std::size_t slot = 0; slot < leaf.count(); ++slot) {
    sizes[slot + 1] = sizes[slot] + kSlotBytes + leaf.stored(slot).size();
  }
  return sizes;
}

bool is_single_key(const Leaf& leaf) {
  return leaf.entry(0).suffix == leaf.entry(leaf.count() - 1).suffix;
}

// How many bytes should stay on the left.
std::size_t target_bytes(const Leaf& leaf, const Fences& fences, std::size_t before_incoming,
                         std::size_t total, std::size_t fillfactor) {
  const bool near_end = before_incoming >= total - total / 10;
  const bool near_start = before_incoming <= total / 10;
  if (near_end && is_single_key(leaf)) {
    const bool key_goes_on = fences.upper.exists() && leaf.has_key(0, fences.upper.get().key);
    if (!key_goes_on) return total * kSingleKeyFillPercent / 100;
  }
  if (near_end && !fences.upper.exists()) return total * fillfactor / 100;
  if (near_start && !fences.lower.exists()) return total * (100 - fillfactor) / 100;
  if (leaf.header().ascending_inserts >= kInsertsThatShowAscent) {
    return std::min(before_incoming, total * fillfactor / 100);
  }
  return total / 2;
}

struct Cut {
  // In the order of their importance; less is better.
  bool cuts_a_key = true;
  // Only near the target does it matter how long the separator is.
  std::size_t separator_bytes = SIZE_MAX;
  std::size_t distance = SIZE_MAX;
  std::size_t slot = 0;

  auto operator<=>(const Cut&) const = default;
};

// Prefers a cut between different keys, however far off; among those near the target, the one with
// the shortest separator.
std::size_t best_cut(const Leaf& leaf, const std::vector<std::size_t>& sizes, std::size_t target) {
  const std::size_t leeway = sizes.back() * kLeewayPercent / 100;
  const auto best_within = [&](std::size_t reach) {
    Cut best;
    for (std::size_t slot = 1; slot < leaf.count(); ++slot) {
      const std::size_t distance = std::max(sizes[slot], target) - std::min(sizes[slot], target);
      if (distance > reach) continue;
      const Bytes right = leaf.entry(slot).suffix;
      const std::size_t common = common_prefix_bytes(leaf.entry(slot - 1).suffix, right);
      best = std::min(
          best, {common == right.size(), distance <= leeway ? common : SIZE_MAX, distance, slot});
    }
    return best;
  };
  const Cut near = best_within(leeway);
  return near.cuts_a_key ? best_within(kNodeCapacity).slot : near.slot;
}

LeafSplit cut_between(std::size_t slot, Position left, Position right) {
  LeafSplit split{.slot = slot};
  split.separator.assign(separator_between(left, right));
  return split;
}

// A key outside the prefix comes before or after all the others. If sharing a page would lengthen
// its neighbours by much, it starts a page of its own.
std::optional<LeafSplit> cut_beside_stranger(const Leaf& leaf, Position incoming) {
  const std::size_t lost = leaf.prefix().size() - common_prefix_bytes(leaf.prefix(), incoming.key);
  if (lost * leaf.count() < kNodeCapacity / 2) return std::nullopt;
  if (leaf.count_before(incoming) == 0) return cut_between(0, incoming, {leaf.key(0)});
  return cut_between(leaf.count(), {leaf.key(leaf.count() - 1)}, incoming);
}

}  // namespace

LeafSplit choose_leaf_split(const Leaf& leaf, const Fences& fences, Position incoming,
                            int fillfactor) {
  if (std::optional<LeafSplit> split = cut_beside_stranger(leaf, incoming)) return *split;

  const std::vector<std::size_t> sizes = running_sizes(leaf);
  const std::size_t target = target_bytes(leaf, fences, sizes[leaf.count_before(incoming)],
                                          sizes.back(), static_cast<std::size_t>(fillfactor));
  const std::size_t slot = best_cut(leaf, sizes, target);
  const std::string left = leaf.key(slot - 1);
  const std::string right = leaf.key(slot);
  LeafSplit split = cut_between(slot, {left}, {right, first_tid(leaf.entry(slot).tids)});

  // A key that fills the left page alone gets it to itself. Otherwise descending keys just above it
  // would land there, and be split off a few at a time.
  if (slot > 1 && left != right && sizes[slot] > target && leaf.has_key(0, left)) {
    std::string past = left;
    move_past_prefix(past);
    if (past <= right) split.separator = {std::move(past), 0};
  }
  return split;
}

std::size_t choose_inner_split(const Inner& node, std::size_t growing_child) {
  const std::size_t percent = growing_child == node.count() ? kInnerFillPercent : 50;
  const std::size_t target = node.used_bytes() * percent / 100;
  std::size_t slot = 1;
  for (std::size_t size = kSlotBytes + node.entry(0).stored_bytes(); slot + 2 < node.count();
       ++slot) {
    size += kSlotBytes + node.entry(slot).stored_bytes();
    if (size > target) break;
  }
  return slot;
}

}  // namespace sw::tree
