#include "txn/transaction_manager.h"

#include <shared_mutex>

#include "base/clock.h"
#include "base/sql_error.h"
#include "storage/storage.h"

namespace sw {
namespace {

constexpr std::uint8_t kTransactionStateVersion = 1;

// Stored: never renumber. A rollback writes no record, since recovery aborts by default.
enum class TransactionRecord : std::uint8_t {
  // The time, then the command ranges that were rolled back.
  kCommit = 1,
  // Ids that no page bears any more.
  kForget = 2,
};

}  // namespace

TransactionManager::TransactionManager(Storage& storage, std::size_t slot_count)
    : storage_(storage), slots_(slot_count), locks_(slots_), published_running_(slot_count) {
  running_.reserve(slot_count);
  storage.add_participant(ParticipantId::kTransactions, *this);
}

TxnId TransactionManager::assign_id(SessionSlot& slot) {
  const std::scoped_lock lock(latch_);
  const TxnId txn{next_id_++};
  running_.push_back({txn, &slot});
  publish();
  return txn;
}

void TransactionManager::log_commit(TxnId txn, bool has_rolled_back_work, bool wait_until_durable) {
  std::string record;
  ByteWriter out(record);
  out.fixed(TransactionRecord::kCommit);
  out.fixed(wall_clock_us());
  write_ranges(has_rolled_back_work ? aborted_.ranges_of(txn) : std::vector<CommandRange>(), out);

  std::shared_lock commit_lock(commit_latch_);
  const Lsn end = storage_.log(ParticipantId::kTransactions, txn, record);
  {
    const std::scoped_lock lock(latch_);
    find_running(txn)->commit_is_logged = true;
  }
  commit_lock.unlock();
  if (wait_until_durable) storage_.flush(end);
}

void TransactionManager::end(TxnId txn, Status status) noexcept {
  const std::scoped_lock lock(latch_);
  running_.erase(find_running(txn));
  // An older one has lost its place to a later id.
  if (next_id_ - raw(txn) <= kRememberedIds) {
    was_aborted_[raw(txn) % kRememberedIds] = status == Status::kAborted;
  }
  publish();
}

TransactionManager::Status TransactionManager::status_of(TxnId txn) {
  {
    const std::shared_lock lock(latch_);
    if (raw(txn) >= next_id_) return Status::kInTheFuture;
    if (find_running(txn) != running_.end()) return Status::kRunning;
    if (raw(txn) >= first_id_of_process_ && next_id_ - raw(txn) <= kRememberedIds) {
      return was_aborted_[raw(txn) % kRememberedIds] ? Status::kAborted : Status::kCommitted;
    }
  }
  // Only the rollback of a whole transaction covers the last command that it could have had.
  return aborted_.contains({txn, CommandRange().end - 1}) ? Status::kAborted : Status::kForgotten;
}

std::vector<TransactionManager::Running>::iterator TransactionManager::find_running(TxnId txn) {
  const auto found = std::ranges::lower_bound(running_, txn, {}, &Running::txn);
  return found != running_.end() && found->txn == txn ? found : running_.end();
}

std::optional<Blocker> TransactionManager::find_blocker(TxnId txn) {
  const std::shared_lock lock(latch_);
  const auto found = find_running(txn);
  if (found == running_.end()) return std::nullopt;
  return Blocker{found->slot, found->slot->progress};
}

void TransactionManager::publish() {
  ++version_;
  for (std::size_t i = 0; i < running_.size(); ++i) {
    published_running_[i].store(running_[i].txn, std::memory_order_release);
  }
  published_count_.store(running_.size(), std::memory_order_release);
  published_next_id_.store(next_id_, std::memory_order_release);
  ++version_;
}

std::uint64_t TransactionManager::read_published(FunctionRef<void(Published)> read) const {
  for (;;) {
    const std::uint64_t version = version_;
    if (version % 2 == 1) {
      // The writer may have lost its core, so wait for it rather than spin.
      const std::shared_lock lock(latch_);
      continue;
    }
    read({published_running_.data(), published_count_});
    if (version_ == version) return version;
  }
}

void TransactionManager::read_view(CommitView& view) const {
  view.version = read_published([&](Published running) {
    view.running.assign(running.begin(), running.end());
    view.next = TxnId{published_next_id_.load()};
  });
  view.oldest_running = view.running.empty() ? view.next : view.running.front();
}

bool TransactionManager::is_running(TxnId txn) const {
  bool found = false;
  read_published([&](Published running) {
    found = std::binary_search(running.begin(), running.end(), txn, std::less<TxnId>());
  });
  return found;
}

void TransactionManager::read_horizon(CommitView& horizon) {
  read_view(horizon);
  std::uint64_t imports = 0;
  do {
    imports = exported_snapshots_.import_count();
    for (SessionSlot& slot : slots_.used()) {
      if (slot.oldest_version >= horizon.version) continue;
      const std::shared_lock lock(slot.latch);
      for (const CommitView* view : slot.views) {
        if (view->version < horizon.version) horizon = *view;
      }
    }
  } while (imports != exported_snapshots_.import_count());
}

std::optional<TxnId> TransactionManager::snapshot_xmin_of(std::int32_t pid) {
  std::optional<TxnId> oldest;
  for (SessionSlot& slot : slots_.used()) {
    if (slot.pid != pid) continue;
    const std::shared_lock lock(slot.latch);
    for (const CommitView* view : slot.views) {
      if (!oldest || view->oldest_running < *oldest) oldest = view->oldest_running;
    }
  }
  return oldest;
}

void TransactionManager::forget_aborted(std::span<const TxnId> txns) {
  constexpr std::size_t kIdsPerRecord = 1024;
  while (!txns.empty()) {
    const std::span<const TxnId> batch = txns.first(std::min(txns.size(), kIdsPerRecord));
    txns = txns.subspan(batch.size());
    std::string record;
    ByteWriter out(record);
    out.fixed(TransactionRecord::kForget);
    for (const TxnId txn : batch) out.varint(raw(txn));
    storage_.log(ParticipantId::kTransactions, TxnId::kNone, record);
    for (const TxnId txn : batch) aborted_.forget(txn);
  }
}

void TransactionManager::save(ByteWriter& out) {
  out.fixed(kTransactionStateVersion);
  {
    const std::scoped_lock commit_lock(commit_latch_);
    const std::scoped_lock lock(latch_);
    // A checkpoint may come between replay and finish_recovery().
    std::set<TxnId> unfinished = unfinished_;
    for (const Running& running : running_) {
      if (!running.commit_is_logged) unfinished.insert(running.txn);
    }
    out.varint(next_id_);
    out.varint(unfinished.size());
    for (const TxnId txn : unfinished) out.varint(raw(txn));
  }
  // Second, because a rollback joins this set before it leaves the other.
  aborted_.save(out);
}

void TransactionManager::restore(ByteReader& in) {
  if (const auto version = in.fixed<std::uint8_t>(); version != kTransactionStateVersion) {
    throw corrupted(fmt::format("unknown version {} of the transaction state", version));
  }
  next_id_ = in.varint();
  for (std::uint64_t count = in.varint(); count > 0; --count)
    unfinished_.insert(TxnId{in.varint()});
  aborted_.restore(in);
}

void TransactionManager::saw_page_change(PageId /*page*/, TxnId txn) {
  if (txn == TxnId::kNone) return;
  next_id_ = std::max(next_id_, raw(txn) + 1);
  unfinished_.insert(txn);
}

void TransactionManager::redo(TxnId txn, ByteReader& in) {
  const auto drop = [this](TxnId ended) {
    unfinished_.erase(ended);
    aborted_.forget(ended);
  };
  switch (in.fixed<TransactionRecord>()) {
    case TransactionRecord::kCommit:
      next_id_ = std::max(next_id_, raw(txn) + 1);
      drop(txn);
      in.fixed<std::int64_t>();
      for (const CommandRange& range : read_ranges(in)) aborted_.add(txn, range);
      return;
    case TransactionRecord::kForget:
      while (!in.at_end()) drop(TxnId{in.varint()});
      return;
  }
  throw corrupted("unknown kind of transaction record in the log");
}

void TransactionManager::finish_recovery() {
  const std::scoped_lock lock(latch_);
  for (const TxnId txn : unfinished_) aborted_.add(txn, CommandRange{});
  unfinished_.clear();
  first_id_of_process_ = next_id_;
  for (const TxnId txn : aborted_.ids()) aborted_.close(txn, std::nullopt);
  publish();
}

}  // namespace sw
