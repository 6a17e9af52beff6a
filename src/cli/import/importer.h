// Loads a delimited file into a table, in one transaction.
//
// The file is read twice, and never held in memory: once to learn what its columns hold, and once
// to insert its rows.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <sapwood/connection.h>

#include "cli/import/column_plan.h"
#include "cli/import/csv_rows.h"

namespace sw {

struct ImportReport {
  CsvLayout layout;
  // Quoted as SQL needs.
  std::string table;
  // The definitions of its columns, if the table was made.
  std::string new_columns;
  std::vector<SkippedLines> skipped;
  // Sentences on how columns were read, and on their sequences.
  std::vector<std::string> remarks;
  std::uint64_t rows = 0;
};

// If it throws, it has changed nothing.
ImportReport import_file(sapwood::Connection& connection, const ImportOptions& options);

}  // namespace sw
