#include "cli/import/csv_rows.h"

#include <algorithm>
#include <cstddef>

#include <fmt/format.h>

namespace sw {
namespace {

constexpr std::size_t kMaxListedRuns = 100;

// Whether each line of the record has the delimiters of a whole row, if quotes mean nothing.
bool has_row_on_each_line(const CsvRecord& record, char delimiter, std::size_t width) {
  std::string text;
  for (const CsvField& field : record.fields) text.append(field.text) += delimiter;
  text.back() = '\n';
  std::size_t fields = 1;
  char previous = '\0';
  for (const char c : text) {
    if (c == delimiter) ++fields;
    const bool follows_line_end = previous == '\r' || previous == '\n';
    previous = c;
    if ((c != '\r' && c != '\n') || follows_line_end) continue;
    if (std::exchange(fields, 1) != width) return false;
  }
  return true;
}

}  // namespace

std::string SkippedLines::sentence() const {
  std::vector<std::string> parts;
  std::uint64_t unlisted = count;
  for (const auto& [first, last] : runs) {
    parts.push_back(first == last ? fmt::to_string(first) : fmt::format("{}-{}", first, last));
    unlisted -= last - first + 1;
  }
  if (unlisted > 0) parts.push_back(fmt::format("and {} more", unlisted));
  return fmt::format("Skipped {} line{} ({}): {}.", count, count == 1 ? "" : "s", reason,
                     fmt::join(parts, ", "));
}

CsvRows::CsvRows(const ImportOptions& options, const CsvLayout& layout)
    : options_(options),
      layout_(layout),
      reader_(options.file, layout.dialect, layout.skipped_lines) {
  if (layout.skipped_lines > 0) skip("above the table", 1, layout.skipped_lines);
  CsvRecord header;
  if (!layout.header.empty() && reader_.next(header)) check_quotes(header);
}

bool CsvRows::next(CsvRecord& row) {
  while (reader_.next(row)) {
    check_quotes(row);
    while (row.fields.size() > layout_.width && row.fields.back().text.empty()) {
      row.fields.pop_back();
    }
    if (const std::string_view reason = reason_to_skip(row); !reason.empty()) {
      skip(reason, row.line, row.last_line);
      continue;
    }
    check_width(row);
    if (!row.is_blank() || row.fields[0].is_quoted) {
      empty_since_line_ = 0;
    } else if (empty_since_line_ == 0) {
      empty_since_line_ = row.line;
    }
    return true;
  }
  check_end();
  return false;
}

std::string_view CsvRows::reason_to_skip(const CsvRecord& record) const {
  if (std::ranges::count(options_.omitted_lines, record.line) > 0) return "--omit-line";
  // With one column, an empty line is how NULL is written, and a value may well equal its heading.
  if (layout_.width == 1) return "";
  if (options_.takes_all_rows && record.fields.size() == layout_.width) return "";
  if (record.is_blank()) return "blank";
  if (!std::ranges::equal(record.fields, layout_.header, {}, &CsvField::text)) return "";
  return "same as the header; --all-rows loads such lines";
}

void CsvRows::skip(std::string_view reason, std::uint64_t first_line, std::uint64_t last_line) {
  auto lines = std::ranges::find(skipped_, reason, &SkippedLines::reason);
  if (lines == skipped_.end()) lines = skipped_.insert(lines, {.reason = reason});
  lines->count += last_line - first_line + 1;
  if (!lines->runs.empty() && lines->runs.back().second + 1 == first_line) {
    lines->runs.back().second = last_line;
  } else if (lines->runs.size() < kMaxListedRuns) {
    lines->runs.emplace_back(first_line, last_line);
  }
}

// Programs that part fields with tabs or bars often quote nothing. Two stray quotes would then make
// one value of all the rows between them.
void CsvRows::check_quotes(const CsvRecord& record) const {
  const char delimiter = layout_.dialect.delimiter;
  if (record.line == record.last_line || options_.quotes != "auto") return;
  if (delimiter != '\t' && delimiter != '|') return;
  if (!has_row_on_each_line(record, delimiter, layout_.width)) return;
  throw bad_csv_line(record.line, fmt::format("the lines up to {} could be one row with a quoted "
                                              "value, or a row each",
                                              record.last_line))
      .hint("Say which, with --quotes double or --quotes none.");
}

void CsvRows::check_width(const CsvRecord& row) const {
  if (row.fields.size() == layout_.width) return;
  throw bad_csv_line(row.line, fmt::format("expected {} field{}, but found {}", layout_.width,
                                           layout_.width == 1 ? "" : "s", row.fields.size()))
      .hint(
          fmt::format("Quote a value that holds the delimiter, or leave the line out with "
                      "--omit-line {}. If the layout was misjudged, give --delimiter{}, --skip or "
                      "--header.",
                      row.line, layout_.width == 1 ? " (none, for one column)" : ""));
}

// An export writes a last NULL this way, but so does an editor end a file.
void CsvRows::check_end() const {
  if (empty_since_line_ == 0 || options_.takes_all_rows) return;
  throw bad_csv_line(empty_since_line_, "this blank line could be a NULL or the end of the file")
      .hint(fmt::format("Load it with --all-rows, or leave it out with --omit-line {}.",
                        empty_since_line_));
}

}  // namespace sw
