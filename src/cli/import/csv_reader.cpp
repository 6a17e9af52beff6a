#include "cli/import/csv_reader.h"

#include <algorithm>

namespace sw {
namespace {

// Past this, a quote that was never closed would take the rest of the file into memory.
constexpr std::size_t kMaxCsvFieldBytes = 256 * 1024 * 1024;

}  // namespace

SqlError bad_csv_line(std::uint64_t line, std::string_view problem) {
  return {SqlState::kBadCopyFileFormat, fmt::format("line {}: {}", line, problem)};
}

bool CsvRecord::is_blank() const {
  return std::ranges::all_of(fields, [](const CsvField& field) { return field.text.empty(); });
}

CsvReader::CsvReader(const std::string& path, const CsvDialect& dialect,
                     std::uint64_t skipped_lines)
    : file_(path, dialect.encoding), delimiter_(dialect.delimiter), quotes_(dialect.quotes) {
  while (line_ <= skipped_lines && peek() != kEnd) {
    while (!is_at_line_end()) rest_.remove_prefix(1);
    take_line_end();
  }
}

bool CsvReader::take(char expected) {
  if (peek() != static_cast<unsigned char>(expected)) return false;
  rest_.remove_prefix(1);
  return true;
}

bool CsvReader::refill() {
  try {
    rest_ = file_.read();
  } catch (const SqlError& error) {
    if (error.state() != SqlState::kCharacterNotInRepertoire) throw;
    throw SqlError(error.state(), fmt::format("line {} {}", line_, error.what()))
        .hint(error.diagnostic().hint);
  }
  return !rest_.empty();
}

void CsvReader::take_line_end() {
  ++line_;
  take('\r');
  take('\n');
}

void CsvReader::skip_blanks() {
  while (peek() != delimiter_ && (take(' ') || take('\t'))) {
  }
}

bool CsvReader::next(CsvRecord& record) {
  if (peek() == kEnd) return false;
  record.line = line_;
  std::size_t count = 0;
  do {
    // The fields are reused, to keep their memory.
    if (count == record.fields.size()) record.fields.emplace_back();
    CsvField& field = record.fields[count++];
    field.text.clear();
    skip_blanks();
    field.is_quoted = quotes_ != CsvQuotes::kNone && take('"');
    if (field.is_quoted) {
      read_quoted(field.text);
    } else {
      read_unquoted(field.text);
    }
  } while (take(delimiter_));
  record.fields.resize(count);
  record.last_line = line_;
  take_line_end();
  return true;
}

void CsvReader::read_quoted(std::string& text) {
  constexpr const char* kHint =
      R"(If a quote within quotes is written \" and not "", give --quotes backslash. )"
      "If quotes are characters like any other, give --quotes none.";
  const std::uint64_t first_line = line_;
  while (!take('"') || peek() == '"') {
    // A backslash before anything else is a backslash, as in COPY.
    if (quotes_ == CsvQuotes::kBackslash && take('\\') && peek() != '"' && peek() != '\\') {
      text += '\\';
    }
    if (peek() == kEnd || text.size() > kMaxCsvFieldBytes) {
      throw bad_csv_line(first_line, "a quote is never closed").hint(kHint);
    }
    text += rest_.front();
    rest_.remove_prefix(1);
    if (text.back() == '\n' || (text.back() == '\r' && peek() != '\n')) ++line_;
  }
  skip_blanks();
  if (peek() != delimiter_ && !is_at_line_end()) {
    throw bad_csv_line(first_line, "text follows the closing quote of a field").hint(kHint);
  }
}

void CsvReader::read_unquoted(std::string& text) {
  const auto ends_field = [this](char c) { return c == delimiter_ || c == '\n' || c == '\r'; };
  do {
    const std::size_t size = std::ranges::find_if(rest_, ends_field) - rest_.begin();
    text += rest_.substr(0, size);
    rest_.remove_prefix(size);
  } while (rest_.empty() && refill());
  text.erase(text.find_last_not_of(" \t") + 1);
}

}  // namespace sw
