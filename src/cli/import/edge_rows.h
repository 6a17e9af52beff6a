// Spreadsheets put units below their header, and totals or a note below their data. Such a row is
// as wide as the others, so it would load, and would turn columns of numbers into text.
#pragma once

#include <span>

#include "cli/import/column_profile.h"
#include "cli/import/csv_reader.h"
#include "cli/import/import_options.h"

namespace sw {

// Both throw 22P04 if the row does not look like data. `body` describes the rows between the two.
void check_first_row(const CsvRecord& row, std::span<const ColumnProfile> body,
                     const ImportOptions& options);
void check_last_row(const CsvRecord& row, std::span<const ColumnProfile> body,
                    const ImportOptions& options);

}  // namespace sw
