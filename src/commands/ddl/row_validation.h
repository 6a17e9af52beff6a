// Checking the rows that a table has against the constraints that a statement has given it. That
// comes after every change of definition, and takes one scan for all but foreign keys.
#pragma once

#include "commands/command.h"
#include "executor/constraints/row_rules.h"

namespace sw {

class RowValidation {
 public:
  // Covers what the catalog claims of the table's rows and `original` did not, and whatever it
  // claims of the `converted` columns.
  RowValidation(Command& command, const TableEntry& original, const ColumnSet& converted);

  // What each row must meet, for a rewrite to apply.
  const PendingRules& rules() const { return rules_; }
  // Where there is no rewrite, reads the rows. Throws 23502 or 23514.
  void check_rows() const;
  // Throws 23503. Requires: the table has its rows and indexes.
  void check_foreign_keys() const;

 private:
  Command& command_;
  const TableEntry& original_;
  const TablePtr table_;
  const ColumnSet converted_;
  PendingRules rules_;
};

}  // namespace sw
