// Knows every table, and cleans each in the background when its garbage has mounted up.
// Thread-safe.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <utility>

#include "storage/background_task.h"
#include "table/table.h"
#include "txn/transaction_manager.h"

namespace sw {

class Cleaner {
 public:
  enum class Urgency { kWhenDue, kNow };

  Cleaner(TransactionManager& txns, TransactionSettings settings, NoticeSink* log);
  ~Cleaner();

  // A table must be added before its first write, or its aborted rows could be forgotten.
  void add(std::shared_ptr<Table> table);
  void remove(const Table& table);
  std::vector<std::shared_ptr<Table>> tables() const;

  void start();
  void stop() { task_.stop(); }
  // What the thread does several times a second. Not to be called while it runs.
  void run_round(Urgency urgency);
  // Tells of a pass that the cleaner did not make itself.
  void note_pass() { may_have_settled_ = true; }

 private:
  // The versions of the present and of the horizon.
  using Moment = std::pair<std::uint64_t, std::uint64_t>;

  // Returns whether every table was looked at, and none needed a pass.
  bool clean_tables(Urgency urgency, bool settles_aborts);
  bool is_due(Table& table);
  bool are_aborts_overdue();
  // The tables that may bear the marks of aborted transactions.
  std::set<std::shared_ptr<Table>> tables_in_debt() const;
  // Whether the file is still there, and has had no pass since `debt` arose. Requires the mutex.
  bool owes(FileId file, const AbortedSet::Debt& debt) const;
  void forget_settled_aborts();

  TransactionManager& txns_;
  const TransactionSettings settings_;
  NoticeSink* const log_;
  BackgroundTask task_;
  Transaction txn_;
  // When there last was no aborted transaction to settle, or an attempt to settle them all.
  std::int64_t free_of_debt_ms_;
  // When a round last found nothing to do. Until that changes, nor will another.
  Moment at_rest_since_;
  // Debts may be many, so they are gone through only after a pass or a drop.
  std::atomic<bool> may_have_settled_{true};

  mutable std::mutex mutex_;
  // Each table is here under both of its files.
  std::map<FileId, std::shared_ptr<Table>> by_file_;
};

}  // namespace sw
