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
  std::string encoding;
  char delimiter = ',';
  // Those before the header, or before the first row if there is no header.
  std::uint64_t skipped_lines = 0;
  std::vector<std::uint64_t> omitted_lines;
  std::size_t width = 0;
  // Empty if there is none.
  std::vector<std::string> header;
};

// `table_columns` is empty for a table that is yet to be made. Throws where the file is ambiguous.
CsvLayout detect_layout(const ImportOptions& options, std::span<const std::string> table_columns);

// The records that hold data, each as wide as the layout. A header that recurs is skipped.
class CsvRows {
 public:
  CsvRows(const std::string& path, const CsvLayout& layout);

  // Returns false at the end.
  bool next(CsvRecord& row);

  std::uint64_t bytes_read() const { return reader_.bytes_read(); }

 private:
  const CsvLayout& layout_;
  CsvReader reader_;
};

}  // namespace sw
