// Applies a SET list to the row in the frame, for UPDATE and for ON CONFLICT DO UPDATE.
#pragma once

#include <span>
#include <vector>

#include "executor/constraints/row_rules.h"
#include "executor/writes/target_row.h"
#include "table/table_writer.h"

namespace sw {

// Immutable.
struct CompiledAssignments {
  struct Item {
    ColumnNo column = 0;
    CompiledExpr value;
    bool is_required = false;
  };

  CompiledAssignments(Compiler& compiler, const TableSource& target, const SetList& assignments,
                      bool is_referenced);

  const TableSource& source;
  const TableEntry& table;
  RowRules rules;
  std::vector<Item> items;
  std::vector<CompiledColumn> shared;
  // Generated columns included.
  ColumnSet assigned;
  bool has_foreign_keys = false;
};

class RowUpdater {
 public:
  RowUpdater(const CompiledAssignments& code, TargetRow& target, TableWriter& writer,
             Runtime& runtime);

  // One attempt, on the version that is in the frame.
  ChangeResult update();
  // The new row. Of the columns that were not assigned, it has at least the needed ones.
  Row row() const { return row_; }
  void forget_row() { evaluate_.reset(); }

 private:
  const CompiledAssignments& code_;
  TargetRow& target_;
  TableWriter& writer_;
  Runtime& runtime_;
  Evaluator evaluate_;
  std::span<Value> row_;
};

}  // namespace sw
