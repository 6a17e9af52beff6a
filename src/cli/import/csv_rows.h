// The records of a file that hold data, and an account of all the lines that do not.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cli/import/csv_layout.h"
#include "cli/import/csv_reader.h"
#include "cli/import/import_options.h"

namespace sw {

// The lines that were passed over for one reason.
struct SkippedLines {
  std::string_view reason;
  std::uint64_t count = 0;
  // The first and last line of each run, for as many runs as a person would read.
  std::vector<std::pair<std::uint64_t, std::uint64_t>> runs;

  // "Skipped 3 lines (blank): 2, 7-8."
  std::string sentence() const;
};

class CsvRows {
 public:
  CsvRows(const ImportOptions& options, const CsvLayout& layout);

  // The row is as wide as the layout. Returns false at the end.
  bool next(CsvRecord& row);

  std::uint64_t bytes_read() const { return reader_.bytes_read(); }
  const std::vector<SkippedLines>& skipped() const { return skipped_; }

 private:
  // Empty if the record is data.
  std::string_view reason_to_skip(const CsvRecord& record) const;
  void skip(std::string_view reason, std::uint64_t first_line, std::uint64_t last_line);
  void check_quotes(const CsvRecord& record) const;
  void check_width(const CsvRecord& row) const;
  void check_end() const;

  const ImportOptions& options_;
  const CsvLayout& layout_;
  CsvReader reader_;
  std::vector<SkippedLines> skipped_;
  // The first of the empty lines that were given as rows since the last other row, or zero.
  std::uint64_t empty_since_line_ = 0;
};

}  // namespace sw
