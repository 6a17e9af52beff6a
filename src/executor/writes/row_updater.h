// Applies a SET list to the row in the frame, for UPDATE, MERGE and ON CONFLICT DO UPDATE.
#pragma once

#include <span>
#include <vector>

#include "executor/row_modifier.h"
#include "executor/writes/target_row.h"

namespace sw {

// Immutable.
struct CompiledAssignments {
  struct Item {
    ColumnNo column = 0;
    CompiledExpr value;
  };

  CompiledAssignments(Compiler& compiler, const TableSource& target, const SetList& assignments,
                      const RowRules& rules);

  const TableSource& source;
  std::vector<Item> items;
  std::vector<CompiledColumn> shared;
  AssignedColumns assigned;
};

class RowUpdater {
 public:
  RowUpdater(const CompiledAssignments& code, TargetRow& target, RowModifier& modifier,
             Runtime& runtime);

  // One attempt, on the version that is in the frame.
  ChangeResult update();
  // Only takes the lock that the update would.
  ChangeResult lock() { return modifier_.lock(target_.tid(), code_.assigned); }
  // The new row. Of the columns that were not assigned, it has at least the needed ones.
  Row row() const { return row_; }
  void forget_row() { evaluate_.reset(); }

 private:
  const CompiledAssignments& code_;
  TargetRow& target_;
  RowModifier& modifier_;
  Evaluator evaluate_;
  std::span<Value> row_;
};

}  // namespace sw
