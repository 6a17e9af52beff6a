#include "table/constraint/index_inserter.h"

#include <utility>

#include "base/injection.h"
#include "table/constraint/exclusion_search.h"

namespace sw {
namespace {

// Answers an index's questions about a heap.
class HeapHints : public InsertHints {
 public:
  HeapHints(const Heap& heap, Transaction& txn, bool is_unchanged) : heap_(heap), txn_(txn) {
    key_is_unchanged = is_unchanged;
  }

  bool is_dead(Tid root) override {
    if (!std::exchange(horizon_is_fresh_, true)) txn_.refresh_horizon();
    return heap_.is_dead_to_all(root, txn_);
  }

 private:
  const Heap& heap_;
  Transaction& txn_;
  bool horizon_is_fresh_ = false;
};

class LivenessJudge : public UniqueJudge {
 public:
  LivenessJudge(const Heap& heap, const Transaction& txn, FunctionRef<Tid()> admit,
                Tid own_root = {})
      : heap_(heap), txn_(txn), admit_(admit), own_root_(own_root) {}

  Verdict inspect(Tid root) override {
    if (root == own_root_) return Verdict::kNoConflict;
    last_ = heap_.find_live(root, txn_);
    if (last_.state == Liveness::State::kDeadToAll) return Verdict::kDead;
    return last_.state == Liveness::State::kGone ? Verdict::kNoConflict : Verdict::kConflict;
  }
  Tid admit() override { return admit_(); }

  const Liveness& last() const { return last_; }

 private:
  const Heap& heap_;
  const Transaction& txn_;
  FunctionRef<Tid()> admit_;
  Tid own_root_;
  Liveness last_;
};

}  // namespace

void IndexInserter::insert(const TableIndex& entry, Row values, Tid root,
                           bool key_is_unchanged) const {
  HeapHints hints(table_.rows(), snapshot_.transaction(), key_is_unchanged);
  entry.index().insert(values, root, hints);
}

std::optional<Liveness> IndexInserter::insert_checked(const TableIndex& entry, Row values,
                                                      FunctionRef<Tid()> admit,
                                                      bool key_is_unchanged) {
  if (entry.definition().exclusion) {
    ExclusionSearch search(table_, layout_, entry, snapshot_, context_);
    const std::scoped_lock lock(entry.exclusion_latch());
    if (std::optional<Liveness> rival = search.find_rival(values)) return rival;
    injection_point("exclusion.checked");
    if (const Tid root = admit(); root.is_valid()) insert(entry, values, root, key_is_unchanged);
    return std::nullopt;
  }

  LivenessJudge judge(table_.rows(), snapshot_.transaction(), admit);
  HeapHints hints(table_.rows(), snapshot_.transaction(), key_is_unchanged);
  // A build that is still catching up may have yet to add the old version.
  hints.holds_key = key_is_unchanged && entry.is_committed();
  if (last_.entry != &entry) last_ = {.entry = &entry};
  const bool comes_back = last_.conflicted && key_is_unchanged;
  if (comes_back || last_.is_in_run) hints.key_place = last_.place;

  last_.conflicted = !entry.index().insert_unique(values, judge, hints);
  if (!comes_back) last_.is_in_run = hints.key_place.page == last_.place.page;
  last_.place = hints.key_place;
  return last_.conflicted ? std::optional(judge.last()) : std::nullopt;
}

std::optional<Liveness> IndexInserter::find_rival(const TableIndex& entry, Row values,
                                                  Tid own_root) {
  if (entry.definition().exclusion) {
    return ExclusionSearch(table_, layout_, entry, snapshot_, context_)
        .find_rival(values, own_root);
  }
  const auto admit_none = [] { return Tid{}; };
  LivenessJudge judge(table_.rows(), snapshot_.transaction(), admit_none, own_root);
  HeapHints hints(table_.rows(), snapshot_.transaction(), /*is_unchanged=*/false);
  if (entry.index().insert_unique(values, judge, hints)) return std::nullopt;
  return judge.last();
}

SqlError IndexInserter::violation(const TableIndex& entry, Row values, Tid rival,
                                  ViolationBy cause) const {
  if (!entry.definition().exclusion) return unique_violation(entry, values, cause, context_.format);
  ExclusionSearch search(table_, layout_, entry, snapshot_, context_);
  return exclusion_violation(entry, values, search.values_of(rival), cause, context_.format);
}

}  // namespace sw
