#include "executor/writes/instead_of.h"

#include "base/check.h"
#include "executor/runtime/saved_columns.h"
#include "executor/triggers/trigger_queue.h"
#include "executor/writes/statement_triggers.h"

namespace sw {
namespace {

// For UPDATE and DELETE, its input puts each of the view's rows in the frame.
class InsteadOfOperator final : public Operator {
 public:
  struct Code {
    const TableSource& view;
    const RowVersions& versions;
    TriggerSetPtr triggers;
    std::vector<CompiledColumn> shared;
    // What goes into the new row, by column number.
    std::vector<CompiledColumn> values;
    ColumnSet named;
    std::vector<ColumnId> view_ids;
    StepPtr input;
  };

  InsteadOfOperator(const Code& code, Runtime& runtime)
      : code_(code),
        operation_(code.triggers->operation),
        write_(runtime.pending_work().triggers().write_for(code.triggers)),
        input_(runtime.open(code.input)),
        evaluate_(runtime),
        new_row_(runtime.allocate<Value>(
            operation_ == TriggerOperation::kDelete ? 0 : code.view.column_count)) {}

  void restart() override { input_->restart(); }

  bool next() override {
    const std::span<Value> frame = evaluate_.frame();
    for (scanned_.restore(frame); input_->next();) {
      const bool inserts = operation_ == TriggerOperation::kInsert;
      const Row old_row = frame.subspan(code_.view.first_id, inserts ? 0 : code_.view.column_count);
      evaluate_.reset();
      if (!new_row_.empty()) std::ranges::copy(old_row, new_row_.begin());
      for (const auto& [id, value] : code_.shared) frame[id] = evaluate_(value);
      for (const auto& [column, value] : code_.values) new_row_[column] = evaluate_(value);
      if (!write_.before_row(old_row, new_row_, code_.named, evaluate_.arena())) continue;

      if (code_.versions.old_row) show(*code_.versions.old_row, old_row);
      if (code_.versions.new_row) show(*code_.versions.new_row, new_row_);
      // A join may need the view's row again for its next.
      scanned_.save(code_.view_ids, frame);
      show(code_.view, new_row_);
      return true;
    }
    return false;
  }

 private:
  // For RETURNING, which tells by the table's oid whether there is such a row.
  void show(const TableSource& version, Row row) const {
    const std::span<Value> frame = evaluate_.frame();
    std::ranges::copy(row, frame.begin() + version.first_id);
    if (row.empty()) return;
    frame[version.id_of(SystemColumn::kTableOid)] = Value::from_int(version.relation->oid);
  }

  const Code& code_;
  const TriggerOperation operation_;
  TriggeredWrite& write_;
  OperatorPtr input_;
  Evaluator evaluate_;
  std::span<Value> new_row_;
  SavedColumns scanned_;
};

template <typename Write>
InsteadOfOperator::Code start_instead_of(const Write& write, TriggerOperation operation) {
  return {write.table, write.versions,
          TriggerSet::compile(write.table.relation, write.triggers, operation)};
}

StepPtr finish_instead_of(InsteadOfOperator::Code code, const PlanNode& node, Compiler& compiler) {
  SW_CHECK(code.triggers != nullptr);
  compiler.note_write();
  compiler.need_whole_row(code.view);
  for (ColumnNo i = 0; i < code.view.column_count; ++i) code.view_ids.push_back(code.view.id_of(i));
  code.input = compiler.input_of(node);
  TriggeringOperation operation{code.triggers, code.named};
  return with_statement_triggers(make_step<InsteadOfOperator>(std::move(code)),
                                 {std::move(operation)});
}

}  // namespace

StepPtr compile_instead_of(const plan::Insert& insert, const PlanNode& node, Compiler& compiler) {
  InsteadOfOperator::Code code = start_instead_of(insert, TriggerOperation::kInsert);
  for (ColumnId column = 0; column < insert.row.size(); ++column) {
    code.values.push_back({column, compiler.expr(insert.row[column])});
  }
  return finish_instead_of(std::move(code), node, compiler);
}

StepPtr compile_instead_of(const plan::Update& update, const PlanNode& node, Compiler& compiler) {
  InsteadOfOperator::Code code = start_instead_of(update, TriggerOperation::kUpdate);
  for (const auto& [column, value] : update.assignments.items) {
    code.values.push_back({column, compiler.expr(value)});
    code.named.set(column);
  }
  code.shared = compiler.columns(update.assignments.shared);
  return finish_instead_of(std::move(code), node, compiler);
}

StepPtr compile_instead_of(const plan::Delete& deletion, const PlanNode& node, Compiler& compiler) {
  return finish_instead_of(start_instead_of(deletion, TriggerOperation::kDelete), node, compiler);
}

}  // namespace sw
