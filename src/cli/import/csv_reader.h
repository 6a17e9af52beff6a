// Splits delimited text into records: RFC 4180, and the liberties that people take with it.
//
// Lines end with LF, CRLF or CR. Blanks around a field are dropped, unless they are within its
// quotes. A quote inside an unquoted field is just a character.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/sql_error.h"
#include "cli/import/text_file.h"

namespace sw {

struct CsvField {
  std::string text;
  bool is_quoted = false;
};

struct CsvRecord {
  std::vector<CsvField> fields;
  // Where it starts and ends, counting from one.
  std::uint64_t line = 0;
  std::uint64_t last_line = 0;

  bool is_blank() const;
};

// How a quote is written within quotes. With kNone, quotes are characters like any other.
enum class CsvQuotes { kDoubled, kBackslash, kNone };

struct CsvDialect {
  // No text holds a zero, so each line is one field.
  static constexpr char kNoDelimiter = '\0';

  std::string encoding;
  char delimiter = ',';
  CsvQuotes quotes = CsvQuotes::kDoubled;
};

// 22P04.
SqlError bad_csv_line(std::uint64_t line, std::string_view problem);

class CsvReader {
 public:
  CsvReader(const std::string& path, const CsvDialect& dialect, std::uint64_t skipped_lines);

  // Returns false at the end.
  bool next(CsvRecord& record);

  std::uint64_t bytes_read() const { return file_.bytes_read(); }

 private:
  static constexpr int kEnd = -1;

  int peek() { return !rest_.empty() || refill() ? static_cast<unsigned char>(rest_[0]) : kEnd; }
  bool take(char expected);
  bool refill();
  bool is_at_line_end() { return peek() == '\n' || peek() == '\r' || peek() == kEnd; }
  void take_line_end();
  void skip_blanks();
  void read_quoted(std::string& text);
  void read_unquoted(std::string& text);

  TextFile file_;
  const char delimiter_;
  const CsvQuotes quotes_;
  std::string_view rest_;
  std::uint64_t line_ = 1;
};

}  // namespace sw
