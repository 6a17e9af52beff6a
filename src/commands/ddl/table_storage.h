// Reading a whole table, and giving it new files. Both see every committed row, whatever the
// isolation level, so the caller's lock must keep writers out.
#pragma once

#include "commands/command.h"

namespace sw {

// Gives the entry empty files, of the kind that its lifespan needs.
void create_table_files(Command& command, TableEntry& table);

// `visit` may use the context's arena, which is reset for each row.
void scan_latest_rows(Command& command, const TableEntry& table, const ColumnSet& wanted,
                      FunctionRef<void(Row, EvalContext&)> visit);

// Copies the rows of `from` into the files of `to`. `values` has an expression over the old row
// for each column that is not simply copied, and may be short.
void copy_table_rows(Command& command, const TableEntry& from, const TableEntry& to,
                     const std::vector<ExprPtr>& values = {});

// Puts `table` in the catalog with new files that hold the old rows, converted as for
// copy_table_rows(), and builds `indexes` on them. Requires: an ACCESS EXCLUSIVE lock.
void rewrite_table(Command& command, TableEntry table, const std::vector<ExprPtr>& values,
                   const std::vector<IndexPtr>& indexes);
// The same, with no rows.
void truncate_table(Command& command, const TableEntry& table);

void forget_statistics(Command& command, Oid table);

}  // namespace sw
