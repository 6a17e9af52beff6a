// The scans of rows that are in no heap: VALUES lists, virtual tables, sequences and WITH queries.
#include <array>

#include "catalog/catalog_session.h"
#include "catalog/sequence_store.h"
#include "executor/runtime/cte_rows.h"
#include "executor/steps.h"

namespace sw {

namespace {

class ValuesScanOperator final : public Operator {
 public:
  struct Code {
    ColumnList columns;
    std::vector<std::vector<CompiledExpr>> rows;
  };

  ValuesScanOperator(const Code& code, Runtime& runtime) : code_(code), evaluate_(runtime) {}

  void restart() override { position_ = 0; }

  bool next() override {
    if (position_ == code_.rows.size()) return false;
    evaluate_.reset();
    const std::vector<CompiledExpr>& row = code_.rows[position_++];
    for (std::size_t i = 0; i < row.size(); ++i) {
      evaluate_.frame()[code_.columns[i]] = evaluate_(row[i]);
    }
    return true;
  }

 private:
  const Code& code_;
  Evaluator evaluate_;
  std::size_t position_ = 0;
};

void scan_virtual_relation(const Relation& relation, CatalogSession& catalog,
                           VirtualTableEntry::RowConsumer consume) {
  if (const auto* table = relation.as<VirtualTableEntry>()) {
    table->scan(catalog, consume);
    return;
  }
  const Oid counter = relation.as<SequenceEntry>()->counter;
  if (const auto position = catalog.catalog().sequences().position(counter)) {
    // last_value, log_cnt and is_called.
    consume(std::array{Value::from_int(position->value), Value::from_int(0),
                       Value::from_bool(position->is_called)});
  }
}

// Computes the rows once in a run, so that the table is the same however often it is scanned.
class VirtualScanOperator final : public Operator {
 public:
  struct Code {
    const TableSource& source;
    // The needed columns: their numbers in the table, and their ids.
    std::vector<ColumnId> numbers;
    std::vector<ColumnId> ids;
  };

  VirtualScanOperator(const Code& code, Runtime& runtime)
      : code_(code), runtime_(runtime), rows_(runtime) {}

  void restart() override {
    cursor_.rewind();
    if (std::exchange(is_filled_, true)) return;
    scan_virtual_relation(*code_.source.relation, runtime_.context().catalog,
                          [&](Row row) { rows_.add(code_.numbers, row); });
  }

  bool next() override {
    runtime_.interrupt().check();
    if (!cursor_.next(rows_, code_.ids, runtime_.frame())) return false;
    runtime_.frame()[code_.source.id_of(SystemColumn::kTableOid)] =
        Value::from_int(code_.source.relation->oid);
    return true;
  }

 private:
  const Code& code_;
  Runtime& runtime_;
  bool is_filled_ = false;
  RowStore rows_;
  RowCursor cursor_;
};

class CteScanOperator final : public Operator {
 public:
  struct Code {
    const CteSource& source;
    ColumnList columns;
  };

  CteScanOperator(const Code& code, Runtime& runtime)
      : code_(code), runtime_(runtime), rows_(runtime.cte(code.source.index)) {}

  void restart() override {
    cursor_.restart();
    if (!code_.source.is_self_reference) rows_.ensure_started();
  }

  bool next() override {
    runtime_.interrupt().check();
    if (!code_.source.is_self_reference) return rows_.next(cursor_, code_.columns);
    return cursor_.next(rows_.work_table(), code_.columns, runtime_.frame());
  }

 private:
  const Code& code_;
  Runtime& runtime_;
  CteRows& rows_;
  RowCursor cursor_;
};

}  // namespace

StepPtr compile_step(const plan::ValuesScan& scan, const PlanNode& node, Compiler& compiler) {
  ValuesScanOperator::Code code{.columns = node.columns};
  for (const std::vector<ExprPtr>& row : scan.values->rows)
    code.rows.push_back(compiler.exprs(row));
  return make_step<ValuesScanOperator>(std::move(code));
}

StepPtr compile_step(const plan::VirtualScan& scan, const PlanNode&, Compiler& compiler) {
  const TableSource& source = scan.table;
  VirtualScanOperator::Code code{source};
  for (ColumnNo number = 0; number < source.column_count; ++number) {
    if (!compiler.is_needed(source.id_of(number))) continue;
    code.numbers.push_back(number);
    code.ids.push_back(source.id_of(number));
  }
  return make_step<VirtualScanOperator>(std::move(code));
}

StepPtr compile_step(const plan::CteScan& scan, const PlanNode& node, Compiler&) {
  return make_step<CteScanOperator>({scan.source, node.columns});
}

}  // namespace sw
