#include "table/build/catch_up.h"

#include "base/injection.h"
#include "table/constraint/index_inserter.h"

namespace sw {

CatchUp::CatchUp(Transaction& txn, const BuildRequest& request, TableIndex& entry,
                 SnapshotTally& tally)
    : txn_(txn),
      request_(request),
      entry_(entry),
      snapshot_(txn, tally),
      context_(request.context) {
  context_.arena = &arena_;
}

void CatchUp::add(Tid root) {
  txn_.interrupt().check();
  while (const std::optional<Blocker> blocker = try_add(root)) {
    snapshot_.release();
    txn_.wait_for({*blocker}, DeadlockRole::kVictim);
  }
}

std::optional<Blocker> CatchUp::try_add(Tid root) {
  Table& table = *request_.table;
  const Snapshot& snapshot = snapshot_.current();
  RowFetcher fetcher(table, request_.layout, entry_.columns(), snapshot);
  injection_point("build.catch_up.before_fetch");
  arena_.reset();
  if (fetcher.fetch_root(root) != RowFetcher::Found::kVisible ||
      !entry_.compute_values(fetcher.row(), context_, values_)) {
    return std::nullopt;
  }
  injection_point("build.catch_up.fetched");
  // A slot that was freed may be listed once for each of its rows, or hold a row that its writer
  // has indexed.
  if (entry_.has_lost_roots() && entry_.index().contains(values_, root)) return std::nullopt;

  IndexInserter inserter(table, request_.layout, snapshot, context_);
  if (!entry_.definition().has_constraint()) {
    inserter.insert(entry_, values_, root);
  } else if (const std::optional<Liveness> rival =
                 inserter.insert_checked(entry_, values_, [&] { return root; })) {
    if (rival->state == Liveness::State::kUndecided) return rival->blocker;
    // The rival may be this very row's successor. If the row is still alive, then it was when the
    // rival was judged; if it is gone, no snapshot that may read the index can see it.
    const Liveness incoming = table.rows().find_live(root, txn_);
    if (incoming.state == Liveness::State::kUndecided) return incoming.blocker;
    if (incoming.state != Liveness::State::kLive) return std::nullopt;
    throw inserter.violation(entry_, values_, rival->tid, ViolationBy::kBuild);
  }
  ++rows_added_;
  return std::nullopt;
}

}  // namespace sw
