#include "executor/scans/table_columns.h"
#include "executor/steps.h"
#include "planner/expr_analysis.h"
#include "types/array.h"

namespace sw {

namespace {

class IndexScanOperator final : public Operator {
 public:
  struct Code {
    const plan::IndexScan& scan;
    // By condition.
    std::vector<std::optional<CompiledExpr>> arguments;
    std::optional<CompiledExpr> recheck;
    TableColumns columns;
    // For an index-only scan: where each of the index's values goes, if it is read.
    std::vector<std::optional<ColumnId>> destinations;
  };

  IndexScanOperator(const Code& code, Runtime& runtime)
      : code_(code),
        runtime_(runtime),
        evaluate_(runtime),
        keys_(runtime.allocate<ScanKey>(code.arguments.size())),
        index_values_(runtime.allocate<Value>(code.destinations.size())),
        fetcher_(code.columns.table(), code.columns.entry().layout, code.columns.wanted(),
                 runtime.snapshot()),
        cursor_(code.scan.index->index->index().open_cursor(cursor_options(code))) {
    if (code.scan.index->definition.method->traits().summarizes) {
      range_.emplace(code.columns.table(), code.columns.entry().layout, code.columns.wanted(),
                     runtime.snapshot());
    }
  }

  void restart() override {
    evaluate_.reset();
    for (std::size_t i = 0; i < keys_.size(); ++i) {
      const plan::IndexCondition& condition = code_.scan.conditions[i];
      const Value argument = code_.arguments[i] ? evaluate_(*code_.arguments[i]) : Value();
      keys_[i] = {
          .column = condition.column, .op = condition.op, .operator_name = condition.operator_name};
      if (condition.op != ScanKey::Op::kIn) {
        keys_[i].argument = argument;
      } else if (!argument.is_null()) {
        keys_[i].list = ArrayView(argument).to_values(evaluate_.arena());
      }
    }
    cursor_->seek(keys_);
    if (range_) range_->restart(0, 0);
  }

  bool next() override {
    if (range_) return next_in_ranges();
    for (IndexMatch match; cursor_->next(match);) {
      runtime_.interrupt().check();
      row_memory_.reset();
      if (match.all_visible) {
        read_from_index();
      } else if (!read_from_heap(match.root)) {
        continue;
      }
      if (!match.needs_recheck || passes_recheck()) return true;
    }
    return false;
  }

 private:
  static CursorOptions cursor_options(const Code& code) {
    const bool index_only = code.scan.index_only;
    return {code.scan.backward, index_only ? &code.columns.table().visibility_map() : nullptr};
  }

  bool next_in_ranges() {
    for (;;) {
      while (range_->next()) {
        row_memory_.reset();
        code_.columns.publish(*range_, runtime_.frame());
        if (passes_recheck()) return true;
      }
      IndexMatch match;
      if (!cursor_->next(match)) return false;
      range_->restart(match.root.page, match.root.page + match.page_count);
    }
  }

  void read_from_index() {
    if (index_values_.empty()) return;
    cursor_->read_values(index_values_, row_memory_);
    for (std::size_t i = 0; i < index_values_.size(); ++i) {
      if (code_.destinations[i]) runtime_.frame()[*code_.destinations[i]] = index_values_[i];
    }
  }

  bool read_from_heap(Tid root) {
    const RowFetcher::Found found = fetcher_.fetch_root(root);
    if (found == RowFetcher::Found::kDeadToAll) cursor_->mark_dead();
    if (found != RowFetcher::Found::kVisible) return false;
    code_.columns.publish(fetcher_, runtime_.frame());
    return true;
  }

  bool passes_recheck() {
    // The evaluator's own arena holds the keys.
    EvalContext context = evaluate_.context();
    context.arena = &row_memory_;
    return !code_.recheck || code_.recheck->evaluate(runtime_.frame(), context).is_true();
  }

  const Code& code_;
  Runtime& runtime_;
  Evaluator evaluate_;
  Arena row_memory_;
  std::span<ScanKey> keys_;
  std::span<Value> index_values_;
  RowFetcher fetcher_;
  std::unique_ptr<IndexCursor> cursor_;
  // Only for a summarizing index, whose matches are ranges of pages.
  std::optional<TableScan> range_;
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
  std::vector<std::optional<CompiledExpr>> arguments;
  Conjuncts clauses;
  for (const plan::IndexCondition& condition : scan.conditions) {
    arguments.push_back(compiler.optional_expr(condition.argument));
    clauses.push_back(condition.clause);
  }
  return make_step<IndexScanOperator>(
      {scan, std::move(arguments), compiler.optional_expr(combine(std::move(clauses))),
       TableColumns(scan.table, compiler), index_destinations(scan, compiler)});
}

}  // namespace sw
