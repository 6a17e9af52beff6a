#include "table/table_activity.h"

#include <algorithm>
#include <mutex>
#include <shared_mutex>
#include <vector>

#include "base/clock.h"
#include "base/latch.h"
#include "base/shortage.h"
#include "txn/transaction.h"

namespace sw {
namespace {

void count_run(MaintenanceRuns& runs) {
  ++runs.count;
  runs.last_us = wall_clock_us();
}

}  // namespace

void ScanCounters::add(const ScanActivity& more) {
  static std::atomic<std::size_t> thread_count{0};
  thread_local constinit std::size_t thread_number = 0;
  if (thread_number == 0) thread_number = ++thread_count;
  Shard& shard = shards_[thread_number % shards_.size()];
  if (more.scans > 0) shard.scans.fetch_add(more.scans, std::memory_order_relaxed);
  if (more.read > 0) shard.read.fetch_add(more.read, std::memory_order_relaxed);
  if (more.fetched > 0) shard.fetched.fetch_add(more.fetched, std::memory_order_relaxed);
}

ScanActivity ScanCounters::read() const {
  ScanActivity total;
  for (const Shard& shard : shards_) {
    total.scans += shard.scans.load(std::memory_order_relaxed);
    total.read += shard.read.load(std::memory_order_relaxed);
    total.fetched += shard.fetched.load(std::memory_order_relaxed);
  }
  return total;
}

struct ActivityCounters::State {
  struct OpenTransaction {
    TxnId id;
    std::int64_t rows_gained = 0;
  };

  // Requires: the latch.
  void add(const TableActivity& more) {
    const std::uint64_t changes = more.inserted + more.updated + more.deleted;
    totals.inserted += more.inserted;
    totals.updated += more.updated;
    totals.hot_updated += more.hot_updated;
    totals.deleted += more.deleted;
    totals.garbage += more.garbage;
    totals.changes += changes;
    totals.upserts_inserted += more.upserts_inserted;
    totals.upserts_updated += more.upserts_updated;
    totals.upserts_left_alone += more.upserts_left_alone;
    totals.prechecks_skipped += more.prechecks_skipped;
    totals.promises_retracted += more.promises_retracted;
    totals.upsert_retries += more.upsert_retries;
    upkeep.changes_since_analyze += changes;
    upkeep.inserted_since_cleanup += more.inserted;
  }

  // Requires: the latch.
  auto find(TxnId txn) { return std::ranges::find(open, txn, &OpenTransaction::id); }

  void settle(TxnId txn, bool committed) {
    const std::scoped_lock lock(latch);
    const auto ended = find(txn);
    if (committed) upkeep.rows_gained += ended->rows_gained;
    open.erase(ended);
  }

  Latch latch;
  TableActivity totals;
  TableUpkeep upkeep;
  // Those that have changed the number of rows. Each has one pair of hooks, however long it is.
  std::vector<OpenTransaction> open;
};

ActivityCounters::ActivityCounters() : state_(std::make_shared<State>()) {}

void ActivityCounters::add(const TableActivity& more, Transaction& txn) {
  const auto gained = static_cast<std::int64_t>(more.inserted - more.deleted);
  const TxnId id = txn.id();
  {
    const std::scoped_lock lock(state_->latch);
    state_->add(more);
    if (gained == 0 || id == TxnId::kNone) return;
    if (const auto known = state_->find(id); known != state_->open.end()) {
      known->rows_gained += gained;
      return;
    }
    despite_shortage([&] { state_->open.push_back({id, gained}); });
  }
  despite_shortage([&] { txn.on_commit([state = state_, id] { state->settle(id, true); }); });
  despite_shortage([&] { txn.on_rollback([state = state_, id] { state->settle(id, false); }); });
}

TableActivity ActivityCounters::read() const {
  const std::shared_lock lock(state_->latch);
  return state_->totals;
}

TableUpkeep ActivityCounters::upkeep() const {
  const std::shared_lock lock(state_->latch);
  return state_->upkeep;
}

void ActivityCounters::note_cleanup(const TableActivity& at_start, Initiator initiator) {
  const std::scoped_lock lock(state_->latch);
  TableActivity& totals = state_->totals;
  totals.garbage -= at_start.garbage;
  totals.changes -= at_start.changes;
  ++totals.cleanups;
  TableUpkeep& upkeep = state_->upkeep;
  upkeep.inserted_since_cleanup = totals.inserted - at_start.inserted;
  count_run(initiator == Initiator::kCommand ? upkeep.vacuums : upkeep.automatic_vacuums);
}

void ActivityCounters::continue_from(const ActivityCounters& replaced, std::int64_t rows_analyzed) {
  heap_scans_.add(replaced.heap_scans_.read());
  TableActivity totals = replaced.read();
  TableUpkeep upkeep = replaced.upkeep();
  const std::scoped_lock lock(state_->latch);
  // What there is to clean belongs to the files.
  totals.garbage = state_->totals.garbage;
  totals.changes = state_->totals.changes;
  upkeep.inserted_since_cleanup = state_->upkeep.inserted_since_cleanup;
  upkeep.rows_gained = -rows_analyzed;
  state_->totals = totals;
  state_->upkeep = upkeep;
}

void ActivityCounters::note_analyze(Initiator initiator, const Transaction& txn) {
  const std::scoped_lock lock(state_->latch);
  if (const auto own = state_->find(txn.id()); own != state_->open.end()) own->rows_gained = 0;
  TableUpkeep& upkeep = state_->upkeep;
  upkeep.rows_gained = 0;
  upkeep.changes_since_analyze = 0;
  count_run(initiator == Initiator::kCommand ? upkeep.analyzes : upkeep.automatic_analyzes);
}

}  // namespace sw
