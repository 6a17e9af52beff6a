#include "table/build/heap_scan.h"

#include "base/injection.h"
#include "base/parallel.h"
#include "base/scope_exit.h"
#include "heap/row_codec.h"
#include "heap/visible_page.h"

namespace sw {
namespace {

// Long enough to read ahead in, and short enough that the workers finish together.
constexpr PageNo kPagesPerClaim = 256;

class ScanWorker {
 public:
  ScanWorker(const HeapScan& scan, std::size_t number)
      : heap_(scan.request.table->rows()),
        entry_(scan.entry),
        number_(number),
        snapshot_(scan.txn, scan.snapshots),
        decoder_(scan.request.layout, entry_.columns(), LargeValues(scan.request.table->chunks())),
        context_(scan.request.context) {
    context_.arena = &arena_;
  }

  // Returns the roots that are visible.
  SlotSet scan_page(PageNo page_no, RowConsumer consume) {
    bring_into_pool(page_no);
    const Snapshot& snapshot = snapshot_.current();
    injection_point("build.scan.before_page");
    page_.load(heap_, page_no, snapshot);
    const PageReader reader{number_, snapshot, context_};
    SlotSet seen;
    for (const VisiblePage::Entry row : page_.entries()) {
      seen[row.root] = true;
      arena_.reset();
      decoder_.decode(page_.image(row));
      if (entry_.compute_values(decoder_.row(), context_, values_)) {
        consume(reader, values_, {page_no, row.root});
      }
    }
    return seen;
  }

  RollingSnapshot& snapshot() { return snapshot_; }

 private:
  // A busy disk can take many times a snapshot's interval.
  void bring_into_pool(PageNo page_no) {
    if (heap_.address_of(page_no) != nullptr) return;
    snapshot_.pause();
    injection_point("build.scan.before_disk_read");
    heap_.read(page_no, Access::kScan).release();
  }

  const Heap& heap_;
  const TableIndex& entry_;
  const std::size_t number_;
  RollingSnapshot snapshot_;
  RowDecoder decoder_;
  Arena arena_;
  EvalContext context_;
  VisiblePage page_;
  std::vector<Value> values_;
};

}  // namespace

SeenRoots HeapScan::run(std::size_t workers, RowConsumer consume,
                        BetweenPages between_pages) const {
  // Rows on later pages are in the auxiliary index.
  const std::uint64_t end = request.table->page_count();
  SeenRoots seen{std::vector<SlotSet>(end)};
  progress.pages_total = end;
  progress.pages_done = progress.rows_done = 0;
  std::atomic<std::uint64_t> next_page{0};
  std::atomic<bool> has_failed{false};

  run_in_parallel(workers, [&](std::size_t number) {
    ScopeExit stop_the_others([&] { has_failed = true; });
    ScanWorker worker(*this, number);
    for (std::uint64_t first; (first = next_page.fetch_add(kPagesPerClaim)) < end;) {
      for (std::uint64_t page = first; page < std::min(first + kPagesPerClaim, end); ++page) {
        if (has_failed) return;
        txn.interrupt().check();
        seen.pages[page] = worker.scan_page(static_cast<PageNo>(page), consume);
        progress.rows_done.fetch_add(seen.pages[page].count(), std::memory_order_relaxed);
        progress.pages_done.fetch_add(1, std::memory_order_relaxed);
        between_pages(number, worker.snapshot());
      }
    }
    stop_the_others.dismiss();
  });
  return seen;
}

}  // namespace sw
