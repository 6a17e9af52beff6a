#include "commands/maintenance/auto_analyzer.h"

#include <chrono>
#include <cmath>
#include <mutex>
#include <utility>

#include "base/clock.h"
#include "base/injection.h"
#include "base/scope_exit.h"
#include "commands/maintenance/analyze.h"
#include "table/table.h"

namespace sw {
namespace {

constexpr std::int64_t kAnalyzerRoundMs = 250;
constexpr std::int64_t kAnalyzerRetryMs = 1000;
constexpr std::int64_t kAnalyzerPauseAfterFailureMs = 10'000;
// A table that keeps its size is analyzed no more often, since each time costs every cached plan.
constexpr std::int64_t kSteadyTableIntervalMs = 60'000;
// After an analysis the table rests for this many times as long as that took.
constexpr std::int64_t kRestFactor = 10;
constexpr std::chrono::milliseconds kLongestWaitForCleanup{20};

// Whether so many changes are `floor` more than a tenth of the table.
bool is_substantial(double changes, double floor, const StatisticsPtr& statistics) {
  return std::abs(changes) > floor + (statistics == nullptr ? 0 : statistics->row_count / 10);
}

bool has_changed_size(std::int64_t rows_gained, const StatisticsPtr& statistics) {
  return is_substantial(static_cast<double>(rows_gained), 500, statistics);
}

// The counters do not outlast a restart, but the table's size does.
bool has_outgrown(const TableEntry& table, const StatisticsPtr& statistics) {
  const double known_pages = statistics == nullptr ? 0 : statistics->page_count;
  return table.table->page_count() > 1.1 * known_pages + 4;
}

}  // namespace

AutoAnalyzer::AutoAnalyzer(Catalog& catalog, TransactionManager& txns, QuerySettings settings,
                           NoticeSink* log)
    : catalog_(catalog),
      settings_(std::move(settings)),
      log_(log),
      txn_(txns, task_.interrupt(), settings_, /*pid=*/0) {
  // Statistics can be gathered again, so they are not worth holding a lock through a flush.
  settings_.synchronous_commit = false;
}

AutoAnalyzer::~AutoAnalyzer() { stop(); }

void AutoAnalyzer::start() {
  if (!settings_.autovacuum) return;
  update_watches(*catalog_.current());
  task_.start("analyzer", kAnalyzerRoundMs, log_, [this] { run_round(); });
}

void AutoAnalyzer::update_watches(const CatalogSnapshot& catalog) {
  if (catalog.version() == watched_version_) return;
  std::erase_if(watches_, [&](const auto& watch) { return catalog.find(watch.first) == nullptr; });
  for (const ObjectPtr& object : catalog.all_objects()) {
    const auto* table = object->as<TableEntry>();
    if (table == nullptr || table->lifespan == Lifespan::kTemporary) continue;
    const bool is_owed =
        watched_version_ == 0 && has_outgrown(*table, catalog.statistics_of(table->oid));
    watches_.try_emplace(table->oid, Watch{.since_ms = monotonic_ms(), .is_owed = is_owed});
  }
  watched_version_ = catalog.version();
}

void AutoAnalyzer::run_round() {
  const CatalogSnapshotPtr catalog = catalog_.current();
  update_watches(*catalog);
  for (auto& [oid, watch] : watches_) {
    const std::int64_t start_ms = monotonic_ms();
    if (start_ms < watch.not_before_ms) continue;
    const TablePtr table = catalog->find<TableEntry>(oid);
    const StatisticsPtr statistics = catalog->statistics_of(oid);
    const TableUpkeep upkeep = table->table->counters().upkeep();
    const bool has_drifted =
        start_ms - watch.since_ms >= kSteadyTableIntervalMs &&
        is_substantial(static_cast<double>(upkeep.changes_since_analyze), 50, statistics);
    if (!watch.is_owed && !has_drifted && !has_changed_size(upkeep.rows_gained, statistics))
      continue;

    // This stands if the analysis throws.
    watch.not_before_ms = start_ms + kAnalyzerPauseAfterFailureMs;
    const bool is_done = analyze(table, watch);
    const std::int64_t end_ms = monotonic_ms();
    watch.not_before_ms = end_ms + (is_done ? kRestFactor * (end_ms - start_ms) : kAnalyzerRetryMs);
    if (is_done) watch.since_ms = end_ms;
  }
}

bool AutoAnalyzer::try_lock(CatalogSession& session, const TablePtr& table, LockMode mode) {
  // DROP DATABASE locks only the database, and this is not among the sessions that it waits for.
  return session.lock_object(table->database, LockMode::kAccessShare, LockWait::kNoWait) &&
         txn_.lock(table->lock_tag(), mode, LockWait::kNoWait) &&
         session.latest()->find(table->oid) == table;
}

bool AutoAnalyzer::analyze(const TablePtr& table, Watch& watch) {
  CatalogSession session(catalog_, txn_, settings_, table->database);
  txn_.begin(Isolation::kReadCommitted);
  ScopeExit undo([&] { txn_.rollback(); });

  ActivityCounters& counters = table->table->counters();
  const std::int64_t gained_before = counters.upkeep().rows_gained;
  TableAnalysis analysis(table, table->live_columns());
  {
    // The snapshot keeps rows that die meanwhile, so a VACUUM that did not wait would leave them
    // for no reason that its user could see. Beside a long pass, the sampling goes on regardless.
    const std::unique_lock no_cleanup(table->table->cleanup_state().mutex, kLongestWaitForCleanup);
    const Snapshot snapshot(txn_, Snapshot::Age::kLatest);
    injection_point("analyzer.sampling");
    const Savepoint unlocked = txn_.savepoint();
    for (bool has_more = true; has_more; txn_.rollback_to(unlocked)) {
      txn_.interrupt().check();
      if (!try_lock(session, table, LockMode::kAccessShare)) return false;
      has_more = analysis.sample_more(snapshot);
    }
  }
  analysis.compute(txn_.interrupt());

  if (!try_lock(session, table, LockMode::kShareUpdateExclusive)) return false;
  // Storing resets the counters, and with them whatever was committed during the sampling.
  const std::int64_t missed = counters.upkeep().rows_gained - gained_before;
  analysis.store(session, Initiator::kAutomatic);
  txn_.commit();
  undo.dismiss();
  watch.is_owed = has_changed_size(missed, session.latest()->statistics_of(table->oid));
  return true;
}

}  // namespace sw
