// How a file is laid out, as its flags say or as its first records suggest.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "cli/import/csv_reader.h"
#include "cli/import/import_options.h"

namespace sw {

struct CsvLayout {
  CsvDialect dialect;
  // Those before the header, or before the first row if there is no header.
  std::uint64_t skipped_lines = 0;
  std::size_t width = 0;
  // Empty if there is none.
  std::vector<std::string> header;
  // It is words above other words, which is how a first row of data would look too.
  bool is_header_assumed = false;
};

// `table_columns` is empty for a table that is yet to be made. Throws where the file is ambiguous.
CsvLayout detect_layout(const ImportOptions& options, std::span<const std::string> table_columns);

}  // namespace sw
