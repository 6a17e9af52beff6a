// Counts of what has been done to a table, for statistics views and for deciding when to clean it.
// They are kept in memory only, and start from zero when the table is opened.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>

namespace sw {

class Transaction;

// The runs of one kind of maintenance.
struct MaintenanceRuns {
  std::uint64_t count = 0;
  // wall_clock_us(), or zero for never.
  std::int64_t last_us = 0;
};

enum class Initiator { kCommand, kAutomatic };

// Rolled-back work is included.
struct TableActivity {
  std::uint64_t inserted = 0;
  std::uint64_t updated = 0;
  std::uint64_t hot_updated = 0;
  std::uint64_t deleted = 0;
  // An estimate of the versions that cleanup has yet to remove.
  std::uint64_t garbage = 0;
  // Changes since the last cleanup, each of which may have cost a page its all-visible mark.
  std::uint64_t changes = 0;
  std::uint64_t cleanups = 0;

  std::uint64_t upserts_inserted = 0;
  std::uint64_t upserts_updated = 0;
  std::uint64_t upserts_left_alone = 0;
  std::uint64_t prechecks_skipped = 0;
  std::uint64_t promises_retracted = 0;
  std::uint64_t upsert_retries = 0;
};

// What ActivityCounters works out for itself.
struct TableUpkeep {
  std::uint64_t inserted_since_cleanup = 0;
  std::uint64_t changes_since_analyze = 0;
  // Committed inserts less deletes since the last ANALYZE. An estimate: work that was rolled back
  // to a savepoint counts if the transaction had changed the table before that savepoint.
  std::int64_t rows_gained = 0;

  MaintenanceRuns vacuums;
  MaintenanceRuns automatic_vacuums;
  MaintenanceRuns analyzes;
  MaintenanceRuns automatic_analyzes;
};

struct ScanActivity {
  std::uint64_t scans = 0;
  // What the scans returned: visible rows from a table, and entries from an index.
  std::uint64_t read = 0;
  // The visible rows that index entries led to in the heap.
  std::uint64_t fetched = 0;
};

// Thread-safe. Each thread adds to one of several cache lines, so readers of a table seldom share.
class ScanCounters {
 public:
  void add(const ScanActivity& more);
  ScanActivity read() const;

 private:
  struct alignas(64) Shard {
    std::atomic<std::uint64_t> scans{0};
    std::atomic<std::uint64_t> read{0};
    std::atomic<std::uint64_t> fetched{0};
  };

  std::array<Shard, 16> shards_;
};

// One reader's counts, which go to the counters when it is done.
class ScanTally : public ScanActivity {
 public:
  explicit ScanTally(ScanCounters& counters) : counters_(counters) {}
  ScanTally(const ScanTally&) = delete;
  ScanTally& operator=(const ScanTally&) = delete;
  ~ScanTally() { publish(); }

  void publish() {
    if (scans == 0 && read == 0 && fetched == 0) return;
    counters_.add(*this);
    scans = read = fetched = 0;
  }

 private:
  ScanCounters& counters_;
};

// Thread-safe. A statement counts on its own, and adds its totals once.
class ActivityCounters {
 public:
  ActivityCounters();

  // The rows gained or lost count once `txn` commits.
  void add(const TableActivity& more, Transaction& txn);
  TableActivity read() const;
  TableUpkeep upkeep() const;

  // Counts a cleanup, which has dealt with what `at_start` showed.
  void note_cleanup(const TableActivity& at_start, Initiator initiator = Initiator::kAutomatic);
  // Counts an ANALYZE, which has counted the rows that `txn` sees.
  void note_analyze(Initiator initiator, const Transaction& txn);

  // Takes up the history of a table that this one replaces, through TRUNCATE or a rewrite. The rows
  // copied so far are not new ones, and the statistics already count `rows_analyzed` of them.
  void continue_from(const ActivityCounters& replaced, std::int64_t rows_analyzed);

  // Sequential scans and what they read, and the rows that bitmap scans fetched.
  ScanCounters& heap_scans() { return heap_scans_; }

 private:
  struct State;

  // Shared with the hooks of transactions, which may outlive the table.
  const std::shared_ptr<State> state_;
  ScanCounters heap_scans_;
};

}  // namespace sw
