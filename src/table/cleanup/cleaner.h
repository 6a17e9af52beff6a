// Knows every table, and cleans each in the background when its garbage has mounted up.
// Thread-safe.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "storage/background_task.h"
#include "table/table.h"
#include "txn/transaction_manager.h"

namespace sw {

class Cleaner {
 public:
  enum class Urgency { kWhenDue, kNow };

  Cleaner(TransactionManager& txns, Settings settings, NoticeSink* log);
  ~Cleaner();

  // A table must be added before its first write, or its aborted rows could be forgotten.
  void add(std::shared_ptr<Table> table);
  void remove(const Table& table);
  std::vector<std::shared_ptr<Table>> tables() const;

  void start();
  void stop() { task_.stop(); }
  // What the thread does several times a second. Not to be called while it runs.
  void run_round(Urgency urgency);

 private:
  bool is_due(Table& table);
  bool are_aborts_overdue(std::size_t debt_count);
  // The tables whose marks keep `debt` from being forgotten.
  std::vector<std::shared_ptr<Table>> debtors(const AbortedSet::Debt& debt) const;
  void forget_settled_aborts();

  TransactionManager& txns_;
  const Settings settings_;
  NoticeSink* const log_;
  BackgroundTask task_;
  Transaction txn_;
  // When there last was no aborted transaction to settle, or an attempt to settle them all.
  std::int64_t free_of_debt_ms_;

  mutable std::mutex mutex_;
  // Each table is here under both of its files.
  std::map<FileId, std::shared_ptr<Table>> by_file_;
};

}  // namespace sw
