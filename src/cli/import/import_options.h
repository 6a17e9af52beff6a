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
  // "point" or "comma".
  std::string decimal = "auto";
  // "dmy" or "mdy".
  std::string date_order = "auto";
  // Unquoted fields that mean NULL, as the empty one always does.
  std::vector<std::string> nulls;
};

}  // namespace sw
