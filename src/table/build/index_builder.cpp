#include "table/build/index_builder.h"

#include <array>
#include <thread>

#include "base/clock.h"
#include "base/injection.h"
#include "base/scope_exit.h"
#include "storage/storage.h"
#include "table/build/auxiliary_index.h"
#include "table/build/catch_up.h"
#include "table/build/heap_scan.h"
#include "table/constraint/exclusion_search.h"
#include "table/constraint/violations.h"

namespace sw {
namespace {

using Phase = BuildProgress::Phase;

// Fewer pages than this are not worth a thread.
constexpr PageNo kPagesPerWorker = 256;

class Build {
 public:
  Build(Transaction& txn, const BuildRequest& request, TableIndex& entry, BuildProgress& progress)
      : txn_(txn),
        request_(request),
        table_(*request.table),
        entry_(entry),
        progress_(progress),
        auxiliary_(table_.storage().temp_space()) {
    entry.start_collecting(auxiliary_);
  }

  // Requires: the entry is attached.
  void run() {
    progress_.pages_total = progress_.pages_done = progress_.rows_done = 0;
    wait_for_writers(Phase::kWaitingBeforeScan);
    scan_and_load();
    wait_for_writers(Phase::kWaitingAfterLoad);
    catch_up();
    if (entry_.definition().exclusion && request_.checks_rows) verify_exclusion();
    enter(Phase::kIdle);
    if (request_.notices != nullptr) request_.notices->notice(Severity::kDebug, report());
  }

 private:
  void enter(Phase phase) {
    const std::int64_t now_us = monotonic_us();
    phase_us_[static_cast<std::size_t>(progress_.phase.exchange(phase))] += now_us - entered_us_;
    entered_us_ = now_us;
  }

  void wait_for_writers(Phase phase) {
    enter(phase);
    txn_.outwait_holders(table_.writer_tag(),
                         [&](std::int32_t pid) { progress_.waiting_for_pid = pid; });
    progress_.waiting_for_pid = 0;
  }

  LoadOptions load_options() const {
    const TransactionSettings& settings = txn_.settings();
    const std::size_t pages = table_.page_count();
    // Only the session's own thread can run a user's function.
    const std::size_t most_workers =
        request_.definition.calls_user_function()
            ? 1
            : std::min<std::size_t>(settings.max_parallel_maintenance_workers + 1,
                                    std::thread::hardware_concurrency());
    // The bitmap of seen roots comes out of the same allowance.
    const auto allowance = static_cast<std::size_t>(settings.maintenance_work_mem_bytes);
    return {.persistence = table_.persistence(),
            .workers = std::max<std::size_t>(std::min(pages / kPagesPerWorker, most_workers), 1),
            .memory_bytes = allowance - std::min(pages * sizeof(SlotSet), allowance / 2),
            .interrupt = &txn_.interrupt()};
  }

  SeenRoots scan(std::size_t workers, RowConsumer consume, BetweenPages between_pages) {
    const HeapScan heap_scan{txn_, request_, entry_, progress_, snapshots_};
    SeenRoots seen = heap_scan.run(workers, consume, between_pages);
    pages_scanned_ += progress_.pages_done;
    return seen;
  }

  void scan_and_load() {
    enter(Phase::kScanning);
    entry_.begin_scan();
    Storage& storage = table_.storage();
    const IndexDefinition& definition = entry_.definition();
    const LoadOptions options = load_options();
    const std::unique_ptr<IndexLoader> loader =
        definition.method->start_load(storage, request_.names.index, definition.shape, options);
    const auto add = [&](const PageReader& reader, Row values, Tid root) {
      loader->add(reader.worker, values, root);
    };
    const auto make_room = [&](std::size_t worker, RollingSnapshot& snapshot) {
      loader->make_room(worker, [&] {
        snapshot.pause();
        injection_point("build.scan.before_sort");
      });
    };
    seen_ = scan(options.workers, add, make_room);
    injection_point("build.scanned");

    enter(Phase::kLoading);
    const std::shared_ptr<DataFile> file =
        loader->finish([this](Row key, std::span<const Tid> roots) { check_group(key, roots); });
    ScopeExit drop_file([&] { storage.drop_file(file->id()); });
    injection_point("build.loaded");
    entry_.open(file,
                definition.method->open(storage, file, request_.names.index, definition.shape));
    drop_file.dismiss();
    injection_point("build.opened");
  }

  // Changing snapshots can show one row twice, so only two members alive at once are duplicates.
  void check_group(Row key, std::span<const Tid> roots) {
    if (!request_.checks_rows) return;
    const Snapshot snapshot(txn_, Snapshot::Age::kLatest);
    int alive = 0;
    for (const Tid root : roots) {
      const ReadGuard page = table_.rows().read(root.page);
      if (find_visible(HeapPage(page.data()), root.slot, snapshot) && ++alive == 2) {
        throw unique_violation(entry_, key, ViolationBy::kBuild, request_.context.format);
      }
    }
  }

  void catch_up() {
    enter(Phase::kCatchingUp);
    CatchUp catch_up(txn_, request_, entry_, snapshots_);
    auxiliary_.drain([&](std::span<const Tid> roots) {
      for (const Tid root : roots) {
        if (!seen_.contains(root)) catch_up.add(root);
      }
    });
    rows_caught_up_ = catch_up.rows_added();
    injection_point("build.caught_up");
  }

  // Every row that came after the load was checked as it came. Sorting does not bring the rivals
  // among the loaded rows together, as it does equal keys, so each of those must search for its
  // own.
  void verify_exclusion() {
    seen_ = {};
    const auto verify = [this](const PageReader& reader, Row values, Tid root) {
      ExclusionSearch search(table_, request_.layout, entry_, reader.snapshot, reader.context);
      if (const std::optional<Tid> rival = search.find_visible_rival(values, root)) {
        throw exclusion_violation(entry_, values, search.values_of(*rival), ViolationBy::kBuild,
                                  reader.context.format);
      }
    };
    scan(load_options().workers, verify, [](std::size_t, RollingSnapshot&) {});
  }

  Diagnostic report() const {
    const auto ms = [this](Phase phase) {
      return phase_us_[static_cast<std::size_t>(phase)] / 1000;
    };
    return {
        .message = fmt::format(
            "built index \"{}\": wait {} ms, scan {} ms, load {} ms, wait {} ms, catch-up {} ms; "
            "{} pages scanned, {} snapshots, the longest {} ms, auxiliary {} bytes, {} rows caught "
            "up",
            request_.names.index, ms(Phase::kWaitingBeforeScan), ms(Phase::kScanning),
            ms(Phase::kLoading), ms(Phase::kWaitingAfterLoad), ms(Phase::kCatchingUp),
            pages_scanned_, snapshots_.count, snapshots_.longest_ms, auxiliary_.size_bytes(),
            rows_caught_up_)};
  }

  Transaction& txn_;
  const BuildRequest& request_;
  Table& table_;
  TableIndex& entry_;
  BuildProgress& progress_;
  AuxiliaryIndex auxiliary_;
  SeenRoots seen_;
  SnapshotTally snapshots_;
  std::uint64_t pages_scanned_ = 0;
  std::uint64_t rows_caught_up_ = 0;
  std::array<std::int64_t, static_cast<std::size_t>(Phase::kCatchingUp) + 1> phase_us_{};
  std::int64_t entered_us_ = monotonic_us();
};

}  // namespace

std::shared_ptr<TableIndex> build_index(Transaction& txn, BuildRequest request) {
  request.definition.method->validate(request.definition.shape);
  const std::shared_ptr<Table> table = request.table;
  auto entry = std::make_shared<TableIndex>(request.definition, request.names);
  BuildProgress unwatched;
  BuildProgress& progress = request.progress != nullptr ? *request.progress : unwatched;
  const ScopeExit go_idle([&] {
    progress.phase = Phase::kIdle;
    progress.waiting_for_pid = 0;
  });

  Build build(txn, request, *entry, progress);
  // Declared after the build, so that writers lose the auxiliary index before it is destroyed.
  ScopeExit remove_on_failure([&] { table->remove_index(*entry); });
  table->attach(entry);
  injection_point("build.attached");
  build.run();

  // A table that has never had a row has none that an old snapshot could miss.
  const bool serves_everyone = table->page_count() == 0;
  entry->complete(serves_everyone ? Stamp{} : txn.stamp(Snapshot(txn, Snapshot::Age::kLatest)));
  txn.on_rollback([table, entry] { table->remove_index(*entry); });
  txn.on_commit([entry] { entry->mark_committed(); });
  remove_on_failure.dismiss();
  return entry;
}

}  // namespace sw
