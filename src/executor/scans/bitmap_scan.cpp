// Marks rows in a bitmap, by searching one index or several, and then reads them in page order.
//
// A marked slot may be freed and used again before it is read, but then by a row that is newer than
// the snapshot.
#include <algorithm>
#include <memory>

#include "base/clock.h"
#include "base/stack_depth.h"
#include "executor/scans/index_search.h"
#include "executor/scans/table_columns.h"
#include "executor/scans/tid_bitmap.h"
#include "executor/steps.h"

namespace sw {

namespace {

// A BitmapIndexScan, or a BitmapAnd or BitmapOr of others.
struct CompiledBitmap {
  CompiledBitmap(const PlanNode& planned, Compiler& compiler) : node(planned) {
    check_stack_depth();
    if (const auto* scan = node.as<plan::BitmapIndexScan>()) {
      compiler.note_index(*scan->index->index);
      conditions.emplace(compiler, scan->conditions);
    }
    for (const PlanPtr& input : node.inputs) inputs.emplace_back(*input, compiler);
  }

  const PlanNode& node;
  std::optional<CompiledIndexConditions> conditions;
  std::vector<CompiledBitmap> inputs;
};

class BitmapBuilder {
 public:
  BitmapBuilder(const CompiledBitmap& code, Runtime& runtime)
      : code_(code), runtime_(runtime), scan_(code.node.as<plan::BitmapIndexScan>()) {
    check_stack_depth();
    if (scan_ != nullptr)
      search_ = std::make_unique<IndexSearch>(*scan_->index, CursorOptions{}, runtime);
    for (const CompiledBitmap& input : code.inputs) inputs_.emplace_back(input, runtime);
  }

  void add_to(TidBitmap& bitmap) {
    check_stack_depth();
    NodeProfile* const profile = runtime_.profile_of(code_.node);
    const std::int64_t start_us = profile == nullptr ? 0 : monotonic_us();
    std::uint64_t matches = 0;
    if (scan_ != nullptr) {
      matches = search_into(bitmap);
    } else if (code_.node.as<plan::BitmapAnd>() != nullptr) {
      bitmap.unite(intersect_inputs());
    } else {
      for (BitmapBuilder& input : inputs_) input.add_to(bitmap);
    }
    if (profile == nullptr) return;
    ++profile->loops;
    profile->rows += matches;
    profile->startup_us = profile->total_us += monotonic_us() - start_us;
  }

 private:
  std::uint64_t search_into(TidBitmap& bitmap) {
    const std::uint64_t table_pages = scan_->table.relation->as<TableEntry>()->table->page_count();
    std::uint64_t matches = 0;
    search_->seek(*code_.conditions);
    for (IndexMatch match; search_->next(match); ++matches) {
      if (match.page_count == 0) bitmap.add(match.root, match.needs_recheck);
      const auto end = std::min(std::uint64_t{match.root.page} + match.page_count, table_pages);
      for (PageNo page = match.root.page; page < end; ++page) bitmap.add_whole_page(page);
    }
    return matches;
  }

  TidBitmap intersect_inputs() {
    TidBitmap result(runtime_.work_mem_bytes());
    inputs_.front().add_to(result);
    for (BitmapBuilder& input : std::span(inputs_).subspan(1)) {
      if (result.empty()) break;
      TidBitmap other(runtime_.work_mem_bytes());
      input.add_to(other);
      result.intersect(other);
    }
    return result;
  }

  const CompiledBitmap& code_;
  Runtime& runtime_;
  const plan::BitmapIndexScan* scan_;
  std::unique_ptr<IndexSearch> search_;
  std::vector<BitmapBuilder> inputs_;
};

class BitmapHeapScanOperator final : public Operator {
 public:
  struct Code {
    const PlanNode& node;
    CompiledBitmap bitmap;
    CompiledExpr recheck;
    TableColumns columns;
  };

  BitmapHeapScanOperator(const Code& code, Runtime& runtime)
      : code_(code),
        runtime_(runtime),
        evaluate_(runtime),
        profile_(runtime.profile_of(code.node)),
        tally_(code.columns.table().counters().heap_scans()),
        builder_(code.bitmap, runtime),
        bitmap_(runtime.work_mem_bytes()),
        fetcher_(code.columns.table(), code.columns.entry().layout, code.columns.wanted(),
                 runtime.snapshot()),
        whole_page_(code.columns.table(), code.columns.entry().layout, code.columns.wanted(),
                    runtime.snapshot()) {}

  void restart() override {
    bitmap_ = TidBitmap(runtime_.work_mem_bytes());
    builder_.add_to(bitmap_);
    bitmap_.start_reading();
    page_ = {};
    roots_left_ = 0;
  }

  bool next() override {
    do {
      while (page_.is_lossy ? next_of_whole_page() : next_marked_row()) {
        ++tally_.fetched;
        evaluate_.reset();
        if (!page_.needs_recheck() || evaluate_(code_.recheck).is_true()) return true;
        if (profile_ != nullptr) ++profile_->rows_rechecked_away;
      }
    } while (next_page());
    return false;
  }

 private:
  bool next_page() {
    runtime_.interrupt().check();
    const std::optional<TidBitmap::Page> page = bitmap_.next_page();
    if (!page) return false;
    page_ = *page;
    slot_ = 0;
    roots_left_ = page_.roots.count();
    if (page_.is_lossy) whole_page_.restart(page_.number, page_.number + 1);
    if (profile_ != nullptr) ++(page_.is_lossy ? profile_->lossy_pages : profile_->exact_pages);
    return true;
  }

  bool next_of_whole_page() { return code_.columns.publish_next(whole_page_, runtime_.frame()); }

  bool next_marked_row() {
    while (roots_left_ > 0) {
      while (!page_.roots[slot_]) ++slot_;
      --roots_left_;
      if (fetcher_.fetch_root({page_.number, slot_++}) != RowFetcher::Found::kVisible) continue;
      code_.columns.publish(fetcher_, runtime_.frame());
      return true;
    }
    return false;
  }

  const Code& code_;
  Runtime& runtime_;
  Evaluator evaluate_;
  NodeProfile* profile_;
  ScanTally tally_;
  BitmapBuilder builder_;
  TidBitmap bitmap_;
  TidBitmap::Page page_;
  SlotNo slot_ = 0;
  std::size_t roots_left_ = 0;
  RowFetcher fetcher_;
  TableScan whole_page_;
};

}  // namespace

StepPtr compile_step(const plan::BitmapHeapScan& scan, const PlanNode& node, Compiler& compiler) {
  return make_step<BitmapHeapScanOperator>({node, CompiledBitmap(*node.inputs[0], compiler),
                                            compiler.expr(scan.recheck),
                                            TableColumns(scan.table, compiler)});
}

}  // namespace sw
