// Keeps the statistics of every table fresh, on a thread of its own.
//
// It never waits for a lock, and holds one only while it reads a few pages or stores its result.
// A table that it cannot lock, or whose definition changes meanwhile, is tried again later.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>

#include "catalog/catalog.h"
#include "catalog/query_settings.h"
#include "storage/background_task.h"
#include "txn/transaction.h"

namespace sw {

class AutoAnalyzer {
 public:
  // Slots of the TransactionManager that it takes for itself.
  static constexpr std::size_t kBackgroundSlots = 1;

  // Requires: the catalog is open. `log` may be null.
  AutoAnalyzer(Catalog& catalog, TransactionManager& txns, QuerySettings settings, NoticeSink* log);
  ~AutoAnalyzer();

  // Does nothing if autovacuum is off.
  void start();
  // Returns promptly. Precedes Storage::shut_down() or Storage::stop().
  void stop() { task_.stop(); }
  // What the thread does several times a second. Not to be called while it runs.
  void run_round();

 private:
  struct Watch {
    // As of the last analysis, or of the first sight of the table.
    std::int64_t since_ms = 0;
    std::int64_t not_before_ms = 0;
    // It has changed in ways that its counters do not show.
    bool is_owed = false;
  };

  void update_watches(const CatalogSnapshot& catalog);
  // Returns false if it had to give way.
  bool analyze(const TablePtr& table, Watch& watch);
  bool try_lock(CatalogSession& session, const TablePtr& table, LockMode mode);

  Catalog& catalog_;
  QuerySettings settings_;
  NoticeSink* const log_;
  BackgroundTask task_;
  Transaction txn_;
  // The version of the catalog whose tables `watches_` lists; zero before the first round.
  std::uint64_t watched_version_ = 0;
  std::map<Oid, Watch> watches_;
};

}  // namespace sw
