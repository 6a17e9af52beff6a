#include "executor/scans/index_search.h"
#include "executor/scans/table_columns.h"
#include "executor/steps.h"
#include "planner/expr_analysis.h"

namespace sw {

namespace {

class IndexScanOperator final : public Operator {
 public:
  struct Code {
    const plan::IndexScan& scan;
    // At least one.
    std::vector<CompiledIndexConditions> searches;
    std::optional<CompiledExpr> nearest_to;
    std::optional<CompiledExpr> recheck;
    TableColumns columns;
    // For an index-only scan: where each of the index's values goes, if it is read.
    std::vector<std::optional<ColumnId>> destinations;
  };

  IndexScanOperator(const Code& code, Runtime& runtime)
      : code_(code),
        runtime_(runtime),
        evaluate_(runtime),
        index_values_(runtime.allocate<Value>(code.destinations.size())),
        fetcher_(code.columns.table(), code.columns.entry().layout, code.columns.wanted(),
                 runtime.snapshot()),
        search_(*code.scan.index, cursor_options(code), runtime) {}

  void restart() override {
    part_ = 0;
    if (code_.nearest_to) {
      search_.seek_nearest(code_.searches[0], *code_.scan.nearest, *code_.nearest_to);
    } else {
      search_.seek(code_.searches[0]);
    }
  }

  bool next() override {
    for (IndexMatch match; next_match(match);) {
      evaluate_.reset();
      if (match.all_visible) {
        read_from_index();
      } else if (!read_from_heap(match.root)) {
        continue;
      }
      if (!match.needs_recheck || evaluate_.holds(code_.recheck)) return true;
    }
    return false;
  }

  bool park() noexcept override {
    evaluate_.reset();
    fetcher_.forget_row();
    return search_.park();
  }

 private:
  static CursorOptions cursor_options(const Code& code) {
    const bool index_only = code.scan.index_only;
    return {code.scan.backward, index_only ? &code.columns.table().visibility_map() : nullptr};
  }

  bool next_match(IndexMatch& match) {
    while (!search_.next(match)) {
      if (++part_ == code_.searches.size()) return false;
      search_.seek(code_.searches[part_]);
    }
    return true;
  }

  void read_from_index() {
    if (index_values_.empty()) return;
    search_.cursor().read_values(index_values_, evaluate_.arena());
    for (std::size_t i = 0; i < index_values_.size(); ++i) {
      if (code_.destinations[i]) runtime_.frame()[*code_.destinations[i]] = index_values_[i];
    }
  }

  bool read_from_heap(Tid root) {
    const RowFetcher::Found found = fetcher_.fetch_root(root);
    if (found == RowFetcher::Found::kDeadToAll) search_.cursor().mark_dead();
    if (found != RowFetcher::Found::kVisible) return false;
    search_.note_row_fetched();
    code_.columns.publish(fetcher_, runtime_.frame());
    return true;
  }

  const Code& code_;
  Runtime& runtime_;
  Evaluator evaluate_;
  std::span<Value> index_values_;
  RowFetcher fetcher_;
  IndexSearch search_;
  std::size_t part_ = 0;
};

// Empty if the scan reads none of the index's values.
std::vector<std::optional<ColumnId>> index_destinations(const plan::IndexScan& scan,
                                                        const Compiler& compiler) {
  if (!scan.index_only) return {};
  std::vector<std::optional<ColumnId>> destinations(scan.index->definition.values.size());
  bool reads_any_value = false;
  for (std::size_t position = 0; position < destinations.size(); ++position) {
    const std::optional<ColumnNo> number = scan.index->table_column(position);
    if (!number || !compiler.is_needed(scan.table.id_of(*number))) continue;
    destinations[position] = scan.table.id_of(*number);
    reads_any_value = true;
  }
  if (!reads_any_value) destinations.clear();
  return destinations;
}

}  // namespace

StepPtr compile_step(const plan::IndexScan& scan, const PlanNode&, Compiler& compiler) {
  compiler.note_index(*scan.index->index);
  std::vector<CompiledIndexConditions> searches;
  for (const plan::IndexConditions& part : scan.parts) searches.emplace_back(compiler, part);
  if (searches.empty()) searches.emplace_back(compiler, scan.conditions);
  return make_step<IndexScanOperator>(
      {scan, std::move(searches),
       compiler.optional_expr(scan.nearest ? scan.nearest->argument : nullptr),
       compiler.optional_expr(combine(clauses_of(scan.conditions))),
       TableColumns(scan.table, compiler), index_destinations(scan, compiler)});
}

}  // namespace sw
