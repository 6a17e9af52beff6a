// What a table demands of each row on its own: generated columns, NOT NULL and checks. Immutable.
#pragma once

#include <span>
#include <vector>

#include "catalog/entries/table_entry.h"
#include "executor/execution_context.h"

namespace sw {

class RowRules {
 public:
  // The table must outlive this.
  explicit RowRules(const TableEntry& table);

  // Computes the generated columns, in `eval`'s arena, and then throws 23502 or 23514 if the row
  // breaks a rule. `context` is only for naming things in errors.
  void apply(std::span<Value> row, EvalContext& eval, const ExecutionContext& context) const;

  // If not, only NOT NULL applies, and a column that is not assigned cannot break it.
  bool reads_whole_row() const { return !generated_.empty() || !checks_.empty(); }
  void add_generated_columns(ColumnSet& columns) const;

 private:
  struct Generated {
    ColumnNo column = 0;
    CompiledExpr value;
  };

  SqlError violation(SqlState state, std::string message, Row row,
                     const ExecutionContext& context) const;

  const TableEntry& table_;
  std::vector<Generated> generated_;
  std::vector<ColumnNo> not_null_;
  // As in the table.
  std::vector<CompiledExpr> checks_;
};

}  // namespace sw
