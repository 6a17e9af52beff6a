// Checking the rows that a table has against the constraints that a statement has given it. That
// comes after every change of definition, and takes one scan for all but foreign keys.
#pragma once

#include <utility>
#include <vector>

#include "commands/command.h"

namespace sw {

class RowValidation {
 public:
  // Covers what the catalog claims of the table's rows and `original` did not, and whatever it
  // claims of the `converted` columns.
  RowValidation(Command& command, const TableEntry& original, const ColumnSet& converted);

  // These throw 23502 or 23514 for a bad row. The second reads them from the table.
  void check_row(Row row, EvalContext& context) const;
  void check_rows() const;
  // Throws 23503. Requires: the table has its rows and indexes.
  void check_foreign_keys() const;

 private:
  Command& command_;
  const TableEntry& original_;
  const TablePtr table_;
  const ColumnSet converted_;
  std::vector<ColumnNo> not_null_;
  std::vector<std::pair<const CheckConstraint*, CompiledExpr>> checks_;
};

}  // namespace sw
