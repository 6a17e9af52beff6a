#include "table/constraint/conflict_recheck.h"

namespace sw {

ConflictRecheck::ConflictRecheck(Table& table, const RowLayout& layout, const TableIndex& entry,
                                 const Snapshot& snapshot, const EvalContext& context)
    : heap_(table.rows()),
      entry_(entry),
      snapshot_(snapshot),
      context_(context),
      fetcher_(table, layout, entry.columns(), snapshot),
      inserter_(table, layout, snapshot, context_) {
  context_.arena = &arena_;
}

void ConflictRecheck::check(Tid root) {
  context_.check_interrupt();
  while (const std::optional<Blocker> blocker = check_once(root)) {
    snapshot_.transaction().wait_for({*blocker});
  }
}

std::optional<Blocker> ConflictRecheck::check_once(Tid root) {
  const Transaction& txn = snapshot_.transaction();
  // An index that has taken this one's place has checked the row for itself.
  if (!entry_.is_maintained_by(snapshot_) || !entry_.is_enforced_for(txn)) return std::nullopt;
  const TableIndex::Use use = entry_.use_for_writing();
  const Liveness own = heap_.find_live(root, txn);
  if (use.index() == nullptr || own.state != Liveness::State::kLive) return std::nullopt;

  arena_.reset();
  fetcher_.fetch_version(own.tid);
  if (!entry_.compute_values(fetcher_.row(), context_, values_)) return std::nullopt;
  const std::optional<Liveness> rival = inserter_.find_rival(entry_, values_, root);
  if (!rival) return std::nullopt;
  if (rival->state == Liveness::State::kUndecided) return rival->blocker;
  throw inserter_.violation(entry_, values_, rival->tid, ViolationBy::kWrite);
}

}  // namespace sw
