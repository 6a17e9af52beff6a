// Reading a whole table, and giving it new files. Both see every committed row, whatever the
// isolation level, so the caller's lock must keep writers out.
#pragma once

#include "commands/command.h"
#include "executor/constraints/row_rules.h"

namespace sw {

// Gives the entry empty files, of the kind that its lifespan needs.
void create_table_files(Command& command, TableEntry& table);

// The columns that are not simply copied from an old row to a new one, in order of evaluation.
struct RowConversion {
  struct Step {
    ColumnNo column = 0;
    ExprPtr value;
  };

  std::vector<Step> from_old_row;
};

// What the clauses of one ALTER TABLE gather, so that the table is rewritten at most once.
struct PendingRewrite {
  // If not, the old rows can be read as they are under the new definition.
  bool is_needed = false;
  RowConversion conversion;
};

// It may use the context's arena, which is reset for each row.
using RowVisitor = FunctionRef<void(Row, EvalContext&)>;

void scan_latest_rows(Command& command, const TableEntry& table, const ColumnSet& wanted,
                      RowVisitor visit);

// Copies the rows of `from` into the files of `to`, and applies `rules` to each new row.
void copy_table_rows(Command& command, const TableEntry& from, const TableEntry& to,
                     const RowConversion& conversion = {}, const PendingRules& rules = {});

// These require an ACCESS EXCLUSIVE lock.

// Gives a table new files with no rows, for the definition that the catalog has. Its indexes must
// not be used until it has been rewritten.
void set_rows_aside(Command& command, Oid table);
// The same, but copies the rows of `original` into the files, and builds the indexes on them.
void rewrite_table(Command& command, const TableEntry& original, const RowConversion& conversion,
                   const PendingRules& rules);
// Gives a table the rows that `fill` writes to the entry that it is given, and builds the indexes
// on them. Until `fill` returns, the table has its old rows.
void refill_table(Command& command, Oid table, FunctionRef<void(const TableEntry&)> fill);
void truncate_table(Command& command, const TableEntry& table);

void forget_statistics(Command& command, Oid table);

}  // namespace sw
