#include "table/build/heap_scan.h"

#include "base/injection.h"
#include "base/parallel.h"
#include "base/scope_exit.h"
#include "heap/row_codec.h"
#include "heap/visible_page.h"
#include "table/build/rolling_snapshot.h"

namespace sw {
namespace {

// Long enough to read ahead in, and short enough that the workers finish together.
constexpr PageNo kPagesPerClaim = 256;

class ScanWorker {
 public:
  ScanWorker(Transaction& txn, const BuildRequest& request, const TableIndex& entry)
      : heap_(request.table->rows()),
        entry_(entry),
        snapshot_(txn),
        decoder_(request.layout, entry.columns(), LargeValues(request.table->chunks())),
        context_(request.context) {
    context_.arena = &arena_;
  }

  // Returns the roots that are visible.
  SlotSet scan_page(PageNo page_no, IndexLoader& loader, std::size_t worker) {
    const Snapshot& snapshot = snapshot_.current();
    injection_point("build.scan.before_page");
    page_.load(heap_, page_no, snapshot);
    SlotSet seen;
    for (const VisiblePage::Entry row : page_.entries()) {
      seen[row.root] = true;
      arena_.reset();
      decoder_.decode(page_.version(row).image());
      if (entry_.compute_values(decoder_.row(), context_, values_)) {
        loader.add(worker, values_, {page_no, row.root});
      }
    }
    return seen;
  }

  std::uint64_t snapshots_taken() const { return snapshot_.taken_count(); }

 private:
  const Heap& heap_;
  const TableIndex& entry_;
  RollingSnapshot snapshot_;
  RowDecoder decoder_;
  Arena arena_;
  EvalContext context_;
  VisiblePage page_;
  std::vector<Value> values_;
};

}  // namespace

ScanResult scan_heap(Transaction& txn, const BuildRequest& request, const TableIndex& entry,
                     IndexLoader& loader, std::size_t workers, BuildProgress& progress) {
  // Rows on later pages are in the auxiliary index.
  const std::uint64_t end = request.table->page_count();
  ScanResult result{.seen = std::vector<SlotSet>(end)};
  progress.pages_total = end;
  std::atomic<std::uint64_t> next_page{0};
  std::atomic<std::uint64_t> snapshots_taken{0};
  std::atomic<bool> has_failed{false};

  run_in_parallel(workers, [&](std::size_t number) {
    ScopeExit stop_the_others([&] { has_failed = true; });
    ScanWorker worker(txn, request, entry);
    for (std::uint64_t first; (first = next_page.fetch_add(kPagesPerClaim)) < end;) {
      for (std::uint64_t page = first; page < std::min(first + kPagesPerClaim, end); ++page) {
        if (has_failed) return;
        txn.interrupt().check();
        result.seen[page] = worker.scan_page(static_cast<PageNo>(page), loader, number);
        progress.rows_done.fetch_add(result.seen[page].count(), std::memory_order_relaxed);
        progress.pages_done.fetch_add(1, std::memory_order_relaxed);
      }
    }
    snapshots_taken += worker.snapshots_taken();
    stop_the_others.dismiss();
  });
  result.pages_read = progress.pages_done;
  result.snapshots_taken = snapshots_taken;
  return result;
}

}  // namespace sw
