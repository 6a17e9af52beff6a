#include "table/cleanup/cleaner.h"

#include <set>
#include <utility>

#include "base/clock.h"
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

Cleaner::Cleaner(TransactionManager& txns, Settings settings, NoticeSink* log)
    : txns_(txns),
      settings_(std::move(settings)),
      log_(log),
      task_(kPauseAfterFailureMs),
      txn_(txns, task_.interrupt(), settings_, kCleanerPid),
      free_of_debt_ms_(monotonic_ms()) {}

Cleaner::~Cleaner() { stop(); }

void Cleaner::add(std::shared_ptr<Table> table) {
  const TableFiles files = table->files();
  const std::scoped_lock lock(mutex_);
  by_file_[files.large_values] = table;
  by_file_[files.rows] = std::move(table);
}

void Cleaner::remove(const Table& table) {
  const std::scoped_lock lock(mutex_);
  by_file_.erase(table.files().rows);
  by_file_.erase(table.files().large_values);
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
  const std::vector<AbortedSet::Debt> debts = txns_.aborted().debts();
  std::set<std::shared_ptr<Table>> in_debt;
  if (are_aborts_overdue(debts.size())) {
    for (const AbortedSet::Debt& debt : debts) {
      for (const std::shared_ptr<Table>& table : debtors(debt)) in_debt.insert(table);
    }
  }

  // One damaged table must not keep the others from being cleaned.
  std::exception_ptr failure;
  for (const std::shared_ptr<Table>& table : tables()) {
    const std::unique_lock lock(table->cleanup_state().mutex, std::try_to_lock);
    if (!lock) continue;
    try {
      remove_retired_indexes(*table, txn_);
      if (urgency == Urgency::kNow ||
          (settings_.autovacuum && (in_debt.contains(table) || is_due(*table)))) {
        run_cleanup_pass(*table, txn_, Initiator::kAutomatic);
      }
    } catch (const SqlError&) {
      failure = std::current_exception();
    }
  }
  forget_settled_aborts();
  if (failure) std::rethrow_exception(failure);
}

bool Cleaner::is_due(Table& table) {
  const CleanupState& state = table.cleanup_state();
  const TableActivity activity = table.activity();
  std::uint64_t garbage = std::max(activity.garbage, activity.changes / kChangesPerGarbage);
  const bool may_finish_leftovers = state.leftovers > 0 &&
                                    txn_.refresh_horizon().has_ended(state.leftovers_wait_for) &&
                                    !table.indexes()->has_build();
  if (may_finish_leftovers) garbage += state.leftovers;
  if (garbage < kLeastGarbage + table.page_count() * kGarbagePerPage) return false;
  // Amid one long transaction or under an old snapshot, another pass would find nothing newly dead.
  return may_finish_leftovers || txn_.refresh_horizon().version != state.horizon_version;
}

bool Cleaner::are_aborts_overdue(std::size_t debt_count) {
  const std::int64_t now_ms = monotonic_ms();
  const bool overdue = debt_count >= kMostDebts || now_ms - free_of_debt_ms_ >= kLongestDebtMs;
  if (overdue || debt_count == 0) free_of_debt_ms_ = now_ms;
  return overdue;
}

std::vector<std::shared_ptr<Table>> Cleaner::debtors(const AbortedSet::Debt& debt) const {
  std::vector<std::shared_ptr<Table>> found;
  if (debt.files) {
    const std::scoped_lock lock(mutex_);
    for (const FileId file : *debt.files) {
      if (const auto table = by_file_.find(file); table != by_file_.end()) {
        found.push_back(table->second);
      }
    }
  } else {
    found = tables();
  }
  std::erase_if(found, [&](const std::shared_ptr<Table>& table) {
    return table->cleanup_state().aborts_settled >= debt.sequence;
  });
  return found;
}

void Cleaner::forget_settled_aborts() {
  std::vector<TxnId> settled;
  for (const AbortedSet::Debt& debt : txns_.aborted().debts()) {
    if (debtors(debt).empty()) settled.push_back(debt.txn);
  }
  txns_.forget_aborted(settled);
}

}  // namespace sw
