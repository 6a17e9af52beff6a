// A column that a field of the file goes to, and how the field's text is read.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include <sapwood/value.h>

#include "cli/import/column_profile.h"
#include "cli/import/csv_reader.h"
#include "cli/import/import_options.h"

namespace sw {

struct ImportColumn {
  // Of pg_type.typcategory.
  static constexpr char kNumber = 'N';
  static constexpr char kDate = 'D';
  static constexpr char kString = 'S';

  bool is_integer() const { return type == "smallint" || type == "integer" || type == "bigint"; }
  bool has_day() const { return type == "date" || type.starts_with("timestamp"); }
  void make_text() {
    type = "text";
    category = kString;
  }
  // Requires: choose_conventions() has seen this column.
  sapwood::Value value_of(const CsvField& written, const ImportOptions& options) const;

  std::string name;
  // As SQL spells it.
  std::string type;
  char category = kString;
  // Whether its type is the importer's choice.
  bool is_new = false;

  std::size_t field = 0;
  Convention convention = Convention::kFirst;
  // Sentences for the report, on what was decided about it.
  std::vector<std::string> remarks;
};

// Settles how each column's numbers or dates are read. A new column becomes text if that is the
// only way to keep its values. Throws where they are ambiguous. There is a profile for each field.
void choose_conventions(std::span<ImportColumn> columns, std::span<const ColumnProfile> profiles,
                        char delimiter, const ImportOptions& options);

}  // namespace sw
