// Gathering a table's statistics from a sample of its pages. The cost does not grow with the table.
#pragma once

#include "commands/command.h"

namespace sw {

// Replaces the statistics of `columns`, and keeps those of the others. Returns the number of rows
// that the table seems to have. Requires: a SHARE UPDATE EXCLUSIVE lock.
double analyze_table(Command& command, const TableEntry& table,
                     const std::vector<ColumnNo>& columns);

}  // namespace sw
