// What a table demands of the rows that are written to it, compiled for a RowModifier. Immutable.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "catalog/entries/table_entry.h"
#include "executor/execution_context.h"
#include "executor/triggers/trigger_set.h"

namespace sw {

// The columns to which an update gives values.
struct AssignedColumns {
  // Generated columns included.
  ColumnSet columns;
  // Those of them that are NOT NULL.
  std::vector<ColumnNo> required;
  // Those that count for UPDATE OF, which leaves out generated columns that cannot change.
  ColumnSet named;
};

// The rules that a table's present rows have yet to meet, after a change to its definition.
struct PendingRules {
  std::vector<ColumnNo> generated;
  std::vector<ColumnNo> not_null;
  // Positions in TableEntry::checks.
  std::vector<std::size_t> checks;
};

class RowRules {
 public:
  // The table must outlive these. `is_referenced` says whether a foreign key refers to it; a writer
  // that only inserts need not find out.
  RowRules(const TableEntry& table, bool is_referenced);
  // The same, with the table's triggers.
  RowRules(const RelationPtr& table, bool is_referenced, std::span<const TriggerPtr> triggers);
  // For rows that the table has already. Their foreign keys are validated apart, in bulk.
  RowRules(const TableEntry& table, const PendingRules& pending);

  const TableEntry& table() const { return table_; }
  // Whether it is the referencing side of a foreign key, the referenced side, or either.
  bool is_child() const { return is_child_; }
  bool is_parent() const { return is_parent_; }
  bool has_foreign_keys() const { return is_child_ || is_parent_; }
  // If not, only NOT NULL applies, and a column that is not assigned cannot break it.
  bool reads_whole_row() const { return !generated_.empty() || !checks_.empty(); }
  // For an insert, an update or a delete. Null if it has no triggers.
  const TriggerSetPtr& triggers(TriggerOperation operation) const {
    return triggers_[static_cast<std::size_t>(operation)];
  }
  bool triggers_see_rows(TriggerOperation operation) const {
    return triggers(operation) != nullptr && triggers(operation)->sees_rows();
  }
  bool fires_before_row(TriggerOperation operation) const {
    return triggers(operation) != nullptr && triggers(operation)->has_before_row;
  }
  // A trigger or a check may look at the table for the statement's earlier rows, so no inserted row
  // may wait in a batch.
  bool watches_inserts() const {
    return has_watching_check_ || fires_before_row(TriggerOperation::kInsert);
  }

  AssignedColumns assigning(const ColumnSet& columns) const;

  // Computes the generated columns, in `eval`'s arena.
  void generate(std::span<Value> row, EvalContext& eval) const {
    for (const auto& [column, value] : generated_) row[column] = value.evaluate(row, eval);
  }
  // That is how a BEFORE trigger sees them.
  void clear_generated(std::span<Value> row) const {
    for (const Generated& generated : generated_) row[generated.column] = Value();
  }
  // Throws 23502 or 23514. `context` is only for naming things in errors.
  void check(Row row, EvalContext& eval, const ExecutionContext& context) const;

 private:
  struct Generated {
    ColumnNo column = 0;
    CompiledExpr value;
  };
  struct Check {
    const CheckConstraint* constraint = nullptr;
    CompiledExpr condition;
  };

  SqlError null_violation(ColumnNo column, Row row, const ExecutionContext& context) const;
  SqlError check_violation(const std::string& name, Row row, const ExecutionContext& context) const;
  SqlError violation(SqlState state, std::string message, Row row,
                     const ExecutionContext& context) const;

  const TableEntry& table_;
  std::vector<Generated> generated_;
  std::vector<ColumnNo> not_null_;
  std::vector<Check> checks_;
  std::array<TriggerSetPtr, 3> triggers_;
  bool is_child_ = false;
  bool is_parent_ = false;
  bool is_for_present_rows_ = false;
  bool has_watching_check_ = false;
};

// Whether it calls a user's volatile function, which sees what its statement has written so far.
bool sees_earlier_writes(const Expr& expr);

}  // namespace sw
