// What the flags of `sapwood import` settle. "auto" and empty leave a thing to be detected.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace sw {

struct ImportOptions {
  // As in SQL.
  std::string table;
  std::string file;
  // Column names, with commas between them.
  std::string upsert_key;

  // A name that iconv knows.
  std::string encoding;
  // One character, or "tab".
  std::string delimiter;
  // "yes" or "no".
  std::string header = "auto";
  std::uint64_t skipped_lines = 0;
  // Where the records start that are not to be loaded.
  std::vector<std::uint64_t> omitted_lines;
  // The headings of the fields that are not to be loaded.
  std::vector<std::string> omitted_columns;
  // Whether even a row that looks like units, totals or a note is data.
  bool takes_all_rows = false;
  // "point" or "comma".
  std::string decimal = "auto";
  // "dmy" or "mdy".
  std::string date_order = "auto";
  // Unquoted fields that mean NULL, as the empty one always does.
  std::vector<std::string> nulls;
};

}  // namespace sw
