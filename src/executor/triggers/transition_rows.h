// A transition table, which spills past work_mem. Not thread-safe.
#pragma once

#include <vector>

#include "catalog/trigger_call.h"
#include "executor/execution_context.h"
#include "executor/runtime/row_store.h"

namespace sw {

class TransitionRows final : public TransitionTable {
 public:
  TransitionRows(const Relation& relation, const ExecutionContext& context);

  // The row has a place for each column, dropped ones too.
  void add(Row row) { pack_columns(kept_, row, records_.append(packed_size(kept_, row))); }
  void clear() { records_.clear(); }

  std::unique_ptr<FunctionRows> read() const override;

 private:
  class Reader;

  // The numbers of the columns that are kept, and their places in a row that is read.
  std::vector<ColumnId> kept_;
  std::vector<ColumnId> places_;
  RecordStore records_;
};

}  // namespace sw
