// Decides which column each field of a file goes to.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/import/column_profile.h"
#include "cli/import/csv_layout.h"
#include "cli/import/import_column.h"

namespace sw {

std::vector<std::string> names_of_columns(std::span<const ImportColumn> columns);
// Its position. Throws 42703, naming `flag`, if there is none.
std::size_t column_named_by_flag(std::string_view flag, const std::string& heading,
                                 std::span<const ImportColumn> columns);

// `table` is the columns of the table, or empty to infer those of a new one. There is a profile for
// each field. Throws if a field has no column, or its values are ambiguous.
std::vector<ImportColumn> plan_columns(const ImportOptions& options, const CsvLayout& layout,
                                       std::span<const ColumnProfile> profiles,
                                       std::span<const ImportColumn> table);

}  // namespace sw
