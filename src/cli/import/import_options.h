// What the flags of `sapwood import` settle. "auto" and empty leave a thing to be detected.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace sw {

struct ImportOptions {
  // As in SQL.
  std::string table;
  std::string file;
  // Column names, with commas between them.
  std::string upsert_key;

  // A name that iconv knows. A byte-order mark overrules it.
  std::string encoding;
  // One character, "tab" or "none".
  std::string delimiter;
  // "double", "backslash" or "none".
  std::string quotes = "auto";
  // "yes" or "no".
  std::string header = "auto";
  std::optional<std::uint64_t> skipped_lines;
  // Where the records start that are not to be loaded.
  std::vector<std::uint64_t> omitted_lines;
  // The headings of the fields that are not to be loaded.
  std::vector<std::string> omitted_columns;
  // The headings of the fields that a new table takes as text, whatever they look like.
  std::vector<std::string> text_columns;
  // Whether even a row that looks like units, totals, a note, the header or a gap is data.
  bool takes_all_rows = false;
  // "point" or "comma".
  std::string decimal = "auto";
  // "dmy", "mdy" or "ymd".
  std::string date_order = "auto";
  // The first of the hundred years that two digits stand for.
  std::uint16_t first_year = 1970;
  // Fields that mean NULL, as the empty one always does. In a text column, only if unquoted.
  std::vector<std::string> nulls;
};

}  // namespace sw
