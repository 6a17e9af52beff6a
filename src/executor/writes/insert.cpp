// INSERT without ON CONFLICT.
#include "executor/writes/inserting_operator.h"
#include "executor/writes/instead_of.h"

namespace sw {
namespace {

bool concerns_data(SqlState state) {
  const std::string code(to_string(state));
  return code.starts_with("22") || code.starts_with("23");
}

class RowInsertOperator final : public InsertingOperator {
 public:
  using InsertingOperator::InsertingOperator;

  bool next() override {
    while (propose_row()) {
      const std::optional<Tid> tid = modifier_.insert(row_, evaluate_.context());
      if (!tid) continue;
      code_.returned.show_insert(target_, row_, *tid);
      return true;
    }
    return false;
  }
};

class BatchInsertOperator final : public InsertingOperator {
 public:
  using InsertingOperator::InsertingOperator;

  bool next() override {
    try {
      if (propose_row()) {
        batch_.add(row_, evaluate_.context());
        return true;
      }
    } catch (const SqlError& error) {
      // A row that waits in the batch came first, and so does whatever error it has.
      if (concerns_data(error.state())) batch_.flush();
      throw;
    }
    batch_.flush();
    return false;
  }

  // Its batch is too large to keep.
  bool park() noexcept override { return false; }

 private:
  InsertBatch batch_{modifier_};
};

}  // namespace

StepPtr compile_step(const plan::Insert& insert, const PlanNode& node, Compiler& compiler) {
  if (insert.table.relation->kind == ObjectKind::kView) {
    return compile_instead_of(insert, node, compiler);
  }
  if (insert.on_conflict) return compile_upsert(insert, node, compiler);
  const PlanNode& source = *node.inputs[0];
  const bool is_single_row = source.as<plan::Result>() != nullptr && source.inputs.empty();
  InsertCode code(insert, {insert.table.relation, /*is_referenced=*/false, insert.triggers}, node,
                  compiler);
  TriggeringOperation operation{code.rules.triggers(TriggerOperation::kInsert)};
  const bool goes_by_row = is_single_row || code.returned.is_read() || code.is_watched;
  return with_statement_triggers(goes_by_row ? make_step<RowInsertOperator>(std::move(code))
                                             : make_step<BatchInsertOperator>(std::move(code)),
                                 {std::move(operation)});
}

}  // namespace sw
