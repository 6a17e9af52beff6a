// INSERT without ON CONFLICT.
#include "executor/writes/insert_batch.h"
#include "executor/writes/inserting_operator.h"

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
    if (!propose_row()) return false;
    note_inserted(writer_.insert(row_));
    return true;
  }
};

class BatchInsertOperator final : public InsertingOperator {
 public:
  using InsertingOperator::InsertingOperator;

  bool next() override {
    if (!propose_row_in_turn()) {
      batch_.flush();
      return false;
    }
    batch_.add(row_);
    note_inserted({});
    return true;
  }

  // Its batch is too large to keep.
  bool park() noexcept override { return false; }

 private:
  // A row that waits in the batch came first, and so does whatever error it has.
  bool propose_row_in_turn() {
    try {
      return propose_row();
    } catch (const SqlError& error) {
      if (concerns_data(error.state())) batch_.flush();
      throw;
    }
  }

  InsertBatch batch_{writer_};
};

}  // namespace

StepPtr compile_step(const plan::Insert& insert, const PlanNode& node, Compiler& compiler) {
  if (insert.on_conflict) return compile_upsert(insert, node, compiler);
  const PlanNode& source = *node.inputs[0];
  const bool is_single_row = source.as<plan::Result>() != nullptr && source.inputs.empty();
  InsertCode code(insert, node, compiler);
  if (is_single_row || insert.has_returning) return make_step<RowInsertOperator>(std::move(code));
  return make_step<BatchInsertOperator>(std::move(code));
}

}  // namespace sw
