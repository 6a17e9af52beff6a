#include <algorithm>
#include <array>

#include "base/injection.h"
#include "index/tree/bottom_up_deletion.h"
#include "index/tree/leaf_builder.h"
#include "index/tree/node_editor.h"
#include "index/tree/page_ops.h"
#include "index/tree/structure.h"
#include "index/tree/tree.h"

namespace sw::tree {
namespace {

constexpr std::uint32_t kPatientLeaves = 16;
constexpr std::size_t kMaxSlotsPastHint = 4;
// Less than a repack must leave, since this is what keeps churn from splitting leaves.
constexpr std::size_t kSpareBytesAfterDeletion = 128;

// Whether entries that start with `unique_part` may also lie beyond this leaf.
bool goes_on(const Fence& upper, Bytes unique_part) {
  return upper.exists() && has_prefix(upper.get().key, unique_part);
}

// Where the keys that start with `unique_part` begin, provided that this is at or just after
// `likely_slot`, and that the leaf has other keys on both sides. Then no other leaf could hold one.
std::optional<std::size_t> find_enclosed(const Leaf& leaf, std::size_t likely_slot,
                                         Bytes unique_part) {
  if (likely_slot == 0 || likely_slot >= leaf.count() || !leaf.shares_prefix(unique_part))
    return std::nullopt;
  const Bytes suffix = unique_part.substr(leaf.prefix().size());
  const auto is_before = [&](std::size_t slot) {
    return compare_keys(leaf.entry(slot).suffix, suffix) < 0;
  };

  const std::size_t end = std::min(likely_slot + kMaxSlotsPastHint + 1, leaf.count());
  std::size_t first = likely_slot;
  while (first < end && is_before(first)) ++first;
  if (first == end || (first == likely_slot && !is_before(first - 1))) return std::nullopt;

  for (std::size_t slot = first; slot < leaf.count(); ++slot) {
    if (!has_prefix(leaf.entry(slot).suffix, suffix)) return first;
  }
  return std::nullopt;
}

// Whether `slot` is where a search would put `entry`, whose key lacks the leaf's prefix.
bool belongs_at(const Leaf& leaf, std::size_t slot, Position entry) {
  const auto is_after_entry = [&](std::size_t other) {
    const LeafEntry found = leaf.entry(other);
    const int order = compare_keys(found.suffix, entry.key);
    return order > 0 || (order == 0 && first_tid(found.tids) > entry.tid);
  };
  return slot > 0 && slot <= leaf.count() && !is_after_entry(slot - 1) &&
         (slot == leaf.count() || is_after_entry(slot));
}

// Rewrites the leaf with the longest prefix that `key` shares. Returns false if it does not fit.
bool repack(const Leaf& leaf, Bytes key, Duplicates duplicates, PageBuffer& to) {
  std::string prefix = longest_prefix(leaf, 0, leaf.count());
  prefix.resize(common_prefix_bytes(prefix, key));
  LeafBuilder builder(to.bytes, prefix);
  if (!builder.add_all(leaf, 0, leaf.count(), duplicates)) return false;
  builder.finish();

  NodeEditor editor(to.bytes);
  editor.header().ascending_inserts = leaf.header().ascending_inserts;
  editor.header().last_insert_slot = leaf.header().last_insert_slot;
  return true;
}

}  // namespace

void Tree::insert(Bytes key, Tid tid, InsertHints& hints) {
  const Position entry{key, tid.pack()};
  while (!try_insert(entry, hints)) {
    injection_point("btree.insert.before_split");
    Structure(pages_, structure_latch_).split_for(entry, options_.load().fillfactor);
    injection_point("btree.insert.after_split");
  }
}

// An entry before `position` shows that no leaf further left could hold it.
Tree::Place Tree::find_in_last_leaf(Position position) const {
  WriteGuard page = pages_.write_last_leaf();
  if (!page) return {};
  const Leaf leaf(page.data());
  const std::size_t slot = leaf.count_before(position, leaf.count());
  if (slot > 0) return {std::move(page), slot};
  // Keys that do not grow should not all queue for this leaf.
  pages_.forget_last_leaf();
  return {};
}

// Finds only a leaf beside which no other could hold a rival.
Tree::Place Tree::find_without_descent(Bytes unique_part, EntryPlace hint) const {
  if (hint.page != kNoPage) {
    WriteGuard page = pages_.write_if_leaf(hint.page);
    const auto slot =
        page ? find_enclosed(Leaf(page.data()), hint.slot, unique_part) : std::nullopt;
    if (slot) return {std::move(page), *slot};
  }
  return find_in_last_leaf({unique_part});
}

bool Tree::try_insert(Position entry, InsertHints& hints) {
  Place place = find_in_last_leaf(entry);
  if (!place.page) place.page = pages_.write_leaf({entry});
  if (!make_room(place.page, entry.key, hints)) return false;
  add_to_leaf(place.page, entry, place.slot);
  return true;
}

bool Tree::insert_unique(Bytes key, std::size_t unique_bytes, UniqueJudge& judge,
                         InsertHints& hints) {
  const Bytes unique_part = key.substr(0, unique_bytes);
  for (Place place = find_without_descent(unique_part, hints.key_place);;) {
    if (!place.page) {
      Fence upper;
      std::optional<std::size_t> likely_slot;
      place.page = pages_.write_leaf(
          {.position = {unique_part}, .fences = {.upper = &upper}, .likely_slot = &likely_slot});
      if (goes_on(upper, unique_part)) {
        place.page.release();
        injection_point("btree.unique.before_structure_latch");
        Structure structure(pages_, structure_latch_);
        pages_.path_to({unique_part}, {.upper = &upper});
        if (!goes_on(upper, unique_part)) continue;
        return insert_unique_across_leaves(key, unique_part, judge, hints, structure);
      }
      place.slot = Leaf(place.page.data()).count_before({unique_part}, likely_slot);
    }

    const UniqueOutcome outcome =
        insert_unique_into(place.page, place.slot, key, unique_part, judge, hints);
    if (outcome != UniqueOutcome::kNoRoom) return outcome == UniqueOutcome::kDone;
    place.page.release();
    Structure(pages_, structure_latch_).split_for({key, kAfterAllTids}, options_.load().fillfactor);
  }
}

// Requires: no other leaf could hold a rival.
Tree::UniqueOutcome Tree::insert_unique_into(WriteGuard& page, std::size_t first_slot, Bytes key,
                                             Bytes unique_part, UniqueJudge& judge,
                                             InsertHints& hints) {
  // Past a leaf's last entry, the leaf alone cannot show where its range ends.
  const bool is_inside = first_slot < Node(page.data()).count();
  hints.key_place = is_inside ? EntryPlace{page.page_no(), first_slot} : EntryPlace{};
  const std::optional<std::size_t> after_rivals =
      inspect_rivals(page, first_slot, unique_part, judge, hints);
  if (!after_rivals) return UniqueOutcome::kConflict;
  // Room comes first: once the judge has admitted a row, the leaf must not be let go.
  if (!make_room(page, key, hints)) return UniqueOutcome::kNoRoom;
  const Tid tid = judge.admit();
  if (tid.is_valid()) add_to_leaf(page, {key, tid.pack()}, *after_rivals);
  return UniqueOutcome::kDone;
}

// Every unique insertion of this key comes this way for as long as its range spans leaves, which
// only the holder of the structure latch could change. So that latch stands in for the first leaf.
bool Tree::insert_unique_across_leaves(Bytes key, Bytes unique_part, UniqueJudge& judge,
                                       InsertHints& hints, Structure& structure) {
  OwnedPosition position{std::string(unique_part), 0};
  for (Fence upper;; position.assign(upper.get())) {
    WriteGuard page = pages_.write_leaf({.position = position.get(), .fences = {.upper = &upper}});
    const std::size_t first_slot = Leaf(page.data()).count_before({unique_part});
    if (!inspect_rivals(page, first_slot, unique_part, judge, hints)) return false;
    if (!goes_on(upper, unique_part)) break;
  }

  const Tid tid = judge.admit();
  if (!tid.is_valid()) return true;
  const Position entry{key, tid.pack()};
  while (!try_insert(entry, hints)) structure.split_for(entry, options_.load().fillfactor);
  return true;
}

// Returns nullopt on a conflict, and otherwise the slot that followed the rivals. Removes some of
// those that turn out dead.
std::optional<std::size_t> Tree::inspect_rivals(WriteGuard& page, std::size_t first_slot,
                                                Bytes unique_part, UniqueJudge& judge,
                                                const InsertHints& hints) {
  const Leaf leaf(page.data());
  const bool shares_prefix = leaf.shares_prefix(unique_part);
  // With included columns, the leaf's prefix may reach past the unique part.
  if (!shares_prefix && !has_prefix(leaf.prefix(), unique_part)) return 0;
  const Bytes unique_suffix = shares_prefix ? unique_part.substr(leaf.prefix().size()) : Bytes();
  std::size_t end_slot = first_slot;
  while (end_slot < leaf.count() && has_prefix(leaf.entry(end_slot).suffix, unique_suffix))
    ++end_slot;
  // If the only one is the row's own last version, there is neither a conflict nor garbage to find.
  if (hints.holds_key && end_slot == first_slot + 1 && !leaf.entry(first_slot).is_list())
    return end_slot;

  std::array<SlotTid, 64> dead;
  std::size_t dead_count = 0;
  bool conflicts = false;
  for (std::size_t slot = first_slot; slot < end_slot && !conflicts; ++slot) {
    for (PostingReader reader(leaf.entry(slot).tids); !conflicts && reader.next();) {
      const UniqueJudge::Verdict verdict = judge.inspect(Tid::unpack(reader.tid()));
      conflicts = verdict == UniqueJudge::Verdict::kConflict;
      if (verdict == UniqueJudge::Verdict::kDead && dead_count < dead.size()) {
        dead[dead_count++] = {slot, reader.tid()};
      }
    }
  }
  if (dead_count > 0) log_and_apply(pages_.pool(), page, RemoveTids{{dead.data(), dead_count}});
  return conflicts ? std::nullopt : std::optional(end_slot);
}

// Tries everything short of a split, cheapest in the long run first.
bool Tree::make_room(WriteGuard& page, Bytes key, InsertHints& hints) {
  if (Leaf(page.data()).has_room_for(key)) return true;

  if (hints.key_is_unchanged && remove_dead_versions(page, key, hints)) {
    const Leaf leaf(page.data());
    if (leaf.shares_prefix(key) && leaf.can_hold(key, kSpareBytesAfterDeletion)) return true;
  }

  const Duplicates duplicates =
      options_.load().deduplicate ? Duplicates::kMerge : Duplicates::kKeep;
  PageBuffer repacked;
  if (!repack(Leaf(page.data()), key, duplicates, repacked)) return false;
  if (!Leaf(repacked.bytes).can_hold(key, kSpareLeafBytes)) return false;
  log_and_apply(pages_.pool(), page, SetNode{repacked.bytes});
  return true;
}

// Under a bulk update or an old snapshot nothing is dead, so after a run of failures it tries only
// now and then.
bool Tree::remove_dead_versions(WriteGuard& page, Bytes key, InsertHints& hints) {
  const std::uint32_t run = leaves_without_dead_.fetch_add(1, std::memory_order_relaxed);
  if (run > kPatientLeaves && run % kPatientLeaves != 0) return false;
  const std::vector<SlotTid> dead = find_dead_versions(Leaf(page.data()), key, hints);
  if (dead.empty()) return false;
  leaves_without_dead_.store(0, std::memory_order_relaxed);
  log_and_apply(pages_.pool(), page, RemoveTids{dead});
  return true;
}

void Tree::add_to_leaf(WriteGuard& page, Position entry, std::size_t likely_slot) {
  const Leaf leaf(page.data());
  const Bytes suffix = entry.key.substr(leaf.prefix().size());
  const std::size_t slot = belongs_at(leaf, likely_slot, {suffix, entry.tid})
                               ? likely_slot
                               : leaf.count_before(entry.next());
  if (slot > 0) {
    const LeafEntry before = leaf.entry(slot - 1);
    if (same_keys(before.suffix, suffix)) {
      for (PostingReader reader(before.tids); reader.next();) {
        if (reader.tid() == entry.tid) return;
        if (reader.tid() < entry.tid) continue;
        log_and_apply(pages_.pool(), page, InsertIntoList{.slot = slot - 1, .tid = entry.tid});
        return;
      }
    }
  }
  log_and_apply(pages_.pool(), page, InsertEntry{.slot = slot, .suffix = suffix, .tid = entry.tid});
}

}  // namespace sw::tree
