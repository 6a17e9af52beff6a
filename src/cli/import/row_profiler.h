// Profiles the columns of a file, and refuses rows that are not data.
//
// Spreadsheets put units below their header, and totals or notes below their data. Such rows are as
// wide as the others, so they would load, and would turn columns of numbers into text. Hence the
// rows of mere words at either end are held back, and compared with the rows between them.
#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <vector>

#include "cli/import/column_profile.h"
#include "cli/import/csv_reader.h"
#include "cli/import/import_options.h"

namespace sw {

class RowProfiler {
 public:
  RowProfiler(const ImportOptions& options, std::size_t width)
      : options_(options), profiles_(width) {}

  void add(const CsvRecord& row);
  // One for each field. Throws 22P04 if a row at either end does not look like data.
  std::vector<ColumnProfile> finish();

 private:
  void profile(const CsvRecord& row);
  void check_ends() const;
  bool has_misfit(const CsvRecord& row) const;
  bool is_lone_remark(const CsvRecord& row) const;

  const ImportOptions& options_;
  std::vector<ColumnProfile> profiles_;
  // The rows of words before the first row with a number, date or the like, and after the last.
  std::deque<CsvRecord> head_;
  std::deque<CsvRecord> tail_;
  std::optional<CsvRecord> last_with_value_;
  std::size_t row_count_ = 0;
};

}  // namespace sw
