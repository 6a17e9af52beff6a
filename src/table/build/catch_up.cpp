#include "table/build/catch_up.h"

#include "base/injection.h"
#include "table/unique_insertion.h"

namespace sw {

CatchUp::CatchUp(Transaction& txn, const BuildRequest& request, TableIndex& entry)
    : txn_(txn), request_(request), entry_(entry), snapshot_(txn), context_(request.context) {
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
  RowFetcher fetcher(table, request_.layout, entry_.columns(), snapshot_.current());
  injection_point("build.catch_up.before_fetch");
  arena_.reset();
  if (fetcher.fetch_root(root) != RowFetcher::Found::kVisible ||
      !entry_.compute_values(fetcher.row(), context_, values_)) {
    return std::nullopt;
  }
  injection_point("build.catch_up.fetched");

  if (!entry_.definition().shape.unique) {
    HeapHints hints(table.rows(), txn_);
    entry_.index().insert(values_, root, hints);
  } else if (const std::optional<Liveness> rival =
                 insert_unique(entry_.index(), values_, table.rows(), txn_, [&] { return root; })) {
    if (rival->state == Liveness::State::kUndecided) return rival->blocker;
    // The rival may be this very row's successor. If the row is still alive, then it was when the
    // rival was judged; if it is gone, no snapshot that may read the index can see it.
    const Liveness incoming = table.rows().find_live(root, txn_);
    if (incoming.state == Liveness::State::kUndecided) return incoming.blocker;
    if (incoming.state != Liveness::State::kLive) return std::nullopt;
    throw duplicate_in_build_error(entry_, values_, context_.format);
  }
  ++rows_added_;
  return std::nullopt;
}

}  // namespace sw
