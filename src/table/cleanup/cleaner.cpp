#include "table/cleanup/cleaner.h"

#include <algorithm>
#include <set>
#include <utility>

#include "base/clock.h"
#include "base/injection.h"
#include "base/scope_exit.h"
#include "table/cleanup/cleanup_pass.h"

namespace sw {
namespace {

constexpr std::int64_t kRoundIntervalMs = 100;
constexpr std::int64_t kPauseAfterFailureMs = 5000;
// No client has this pid.
constexpr std::int32_t kCleanerPid = -1;

// A pass reads every index, so it waits for garbage in proportion to the table: about a tenth of
// the rows, if they are of a usual width. Changes that leave no garbage can wait longer.
constexpr std::uint64_t kLeastGarbage = 200;
constexpr std::uint64_t kGarbagePerPage = 5;
constexpr std::uint64_t kChangesPerGarbage = 4;

// Aborted transactions cost memory and slow the readers of their rows, until they are forgotten.
constexpr std::size_t kMostDebts = 4096;
constexpr std::int64_t kLongestDebtMs = 60'000;

}  // namespace

Cleaner::Cleaner(TransactionManager& txns, TransactionSettings settings, NoticeSink* log)
    : txns_(txns),
      settings_(settings),
      log_(log),
      task_(kPauseAfterFailureMs),
      txn_(txns, task_.interrupt(), settings_, kCleanerPid),
      free_of_debt_ms_(monotonic_ms()) {}

Cleaner::~Cleaner() { stop(); }

void Cleaner::add(std::shared_ptr<Table> table) {
  const TableFiles files = table->files();
  // Both entries or neither, should memory run out.
  std::map<FileId, std::shared_ptr<Table>> entries{{files.large_values, table}};
  entries.emplace(files.rows, std::move(table));
  const std::scoped_lock lock(mutex_);
  by_file_.merge(entries);
}

void Cleaner::remove(const Table& table) {
  const std::scoped_lock lock(mutex_);
  by_file_.erase(table.files().rows);
  by_file_.erase(table.files().large_values);
  may_have_settled_ = true;
}

std::vector<std::shared_ptr<Table>> Cleaner::tables() const {
  std::vector<std::shared_ptr<Table>> tables;
  const std::scoped_lock lock(mutex_);
  for (const auto& [file, table] : by_file_) {
    if (file == table->files().rows) tables.push_back(table);
  }
  return tables;
}

void Cleaner::start() {
  task_.start("table cleaner", kRoundIntervalMs, log_, [this] { run_round(Urgency::kWhenDue); });
}

void Cleaner::run_round(Urgency urgency) {
  const bool settles_aborts = settings_.autovacuum && are_aborts_overdue();
  const Moment now{txns_.version(), txn_.refresh_horizon().version};
  std::exception_ptr failure;
  if (urgency == Urgency::kNow || settles_aborts || now != at_rest_since_) {
    try {
      if (clean_tables(urgency, settles_aborts)) at_rest_since_ = now;
    } catch (const SqlError&) {
      failure = std::current_exception();
    }
  }
  if (may_have_settled_.exchange(false) || settles_aborts) forget_settled_aborts();
  if (failure) std::rethrow_exception(failure);
}

bool Cleaner::clean_tables(Urgency urgency, bool settles_aborts) {
  injection_point("cleaner.before_tables");
  std::set<std::shared_ptr<Table>> in_debt;
  if (settles_aborts) in_debt = tables_in_debt();
  bool is_at_rest = true;
  // One damaged table must not keep the others from being cleaned.
  std::exception_ptr failure;
  for (const std::shared_ptr<Table>& table : tables()) {
    const std::unique_lock lock(table->cleanup_state().mutex, std::try_to_lock);
    if (!lock) {
      is_at_rest = false;
      continue;
    }
    try {
      remove_retired_indexes(*table, txn_);
      if (urgency == Urgency::kNow ||
          (settings_.autovacuum && (in_debt.contains(table) || is_due(*table)))) {
        is_at_rest = false;
        run_cleanup_pass(*table, txn_, Initiator::kAutomatic);
        note_pass();
      }
    } catch (const SqlError&) {
      failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
  return is_at_rest;
}

bool Cleaner::is_due(Table& table) {
  const CleanupState& state = table.cleanup_state();
  const TableActivity activity = table.activity();
  std::uint64_t garbage = std::max(activity.garbage, activity.changes / kChangesPerGarbage);
  const bool may_finish_leftovers = state.leftovers > 0 &&
                                    txn_.refresh_horizon().has_ended(state.leftovers_wait_for) &&
                                    !table.indexes()->pins_roots();
  if (may_finish_leftovers) garbage += state.leftovers;
  if (garbage < kLeastGarbage + table.page_count() * kGarbagePerPage) return false;
  // Amid one long transaction or under an old snapshot, another pass would find nothing newly dead.
  return may_finish_leftovers || txn_.refresh_horizon().version != state.horizon_version;
}

bool Cleaner::are_aborts_overdue() {
  const std::size_t debt_count = txns_.aborted().debt_count();
  const std::int64_t now_ms = monotonic_ms();
  const bool overdue = debt_count >= kMostDebts || now_ms - free_of_debt_ms_ >= kLongestDebtMs;
  if (overdue || debt_count == 0) free_of_debt_ms_ = now_ms;
  return overdue;
}

bool Cleaner::owes(FileId file, const AbortedSet::Debt& debt) const {
  const auto table = by_file_.find(file);
  return table != by_file_.end() && table->second->cleanup_state().aborts_settled < debt.sequence;
}

std::set<std::shared_ptr<Table>> Cleaner::tables_in_debt() const {
  const std::vector<AbortedSet::Debt> debts = txns_.aborted().debts();
  std::set<std::shared_ptr<Table>> found;
  std::uint64_t owed_by_all = 0;
  const std::scoped_lock lock(mutex_);
  for (const AbortedSet::Debt& debt : debts) {
    if (!debt.files) {
      owed_by_all = std::max(owed_by_all, debt.sequence);
      continue;
    }
    for (const FileId file : *debt.files) {
      if (owes(file, debt)) found.insert(by_file_.at(file));
    }
  }
  for (const auto& [file, table] : by_file_) {
    if (table->cleanup_state().aborts_settled < owed_by_all) found.insert(table);
  }
  return found;
}

void Cleaner::forget_settled_aborts() {
  if (txns_.aborted().debt_count() == 0) return;
  injection_point("cleaner.before_debts");
  ScopeExit try_again([this] { may_have_settled_ = true; });
  const std::vector<AbortedSet::Debt> debts = txns_.aborted().debts();
  std::vector<TxnId> settled;
  {
    const std::scoped_lock lock(mutex_);
    std::uint64_t settled_by_all = UINT64_MAX;
    for (const auto& [file, table] : by_file_) {
      settled_by_all = std::min(settled_by_all, table->cleanup_state().aborts_settled.load());
    }
    for (const AbortedSet::Debt& debt : debts) {
      const auto is_owing = [&](FileId file) { return owes(file, debt); };
      if (debt.files ? std::ranges::none_of(*debt.files, is_owing)
                     : debt.sequence <= settled_by_all) {
        settled.push_back(debt.txn);
      }
    }
  }
  txns_.forget_aborted(settled);
  try_again.dismiss();
}

}  // namespace sw
