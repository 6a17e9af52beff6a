// The scans that read a table without an index.
#include "executor/scans/table_columns.h"
#include "executor/steps.h"

namespace sw {

namespace {

class SeqScanOperator final : public Operator {
 public:
  using Code = TableColumns;

  SeqScanOperator(const TableColumns& columns, Runtime& runtime)
      : columns_(columns),
        frame_(runtime.frame()),
        scan_(columns.table(), columns.entry().layout, columns.wanted(), runtime.snapshot()),
        tally_(columns.table().counters().heap_scans()) {}

  void restart() override {
    ++tally_.scans;
    scan_.restart();
  }

  bool next() override {
    if (!columns_.publish_next(scan_, frame_)) return false;
    ++tally_.read;
    return true;
  }

 private:
  const TableColumns& columns_;
  std::span<Value> frame_;
  TableScan scan_;
  ScanTally tally_;
};

class TidScanOperator final : public Operator {
 public:
  struct Code {
    CompiledExpr tid;
    TableColumns columns;
  };

  TidScanOperator(const Code& code, Runtime& runtime)
      : code_(code),
        evaluate_(runtime),
        fetcher_(code.columns.table(), code.columns.entry().layout, code.columns.wanted(),
                 runtime.snapshot()) {}

  void restart() override { is_done_ = false; }

  bool next() override {
    if (std::exchange(is_done_, true)) return false;
    evaluate_.reset();
    const Value tid = evaluate_(code_.tid);
    if (tid.is_null() || !fetch(Tid::unpack(tid.as_int()))) return false;
    code_.columns.publish(fetcher_, evaluate_.frame());
    return true;
  }

 private:
  bool fetch(Tid tid) {
    const bool is_from_cursor = code_.columns.source().cursor_row != nullptr;
    return is_from_cursor ? fetcher_.fetch_successor(tid) : fetcher_.fetch_visible(tid);
  }

  const Code& code_;
  Evaluator evaluate_;
  RowFetcher fetcher_;
  bool is_done_ = false;
};

}  // namespace

StepPtr compile_step(const plan::SeqScan& scan, const PlanNode&, Compiler& compiler) {
  return make_step<SeqScanOperator>(TableColumns(scan.table, compiler));
}

StepPtr compile_step(const plan::TidScan& scan, const PlanNode&, Compiler& compiler) {
  return make_step<TidScanOperator>({compiler.expr(scan.tid), TableColumns(scan.table, compiler)});
}

}  // namespace sw
