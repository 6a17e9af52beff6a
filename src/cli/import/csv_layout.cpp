#include "cli/import/csv_layout.h"

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <utility>

#include "cli/import/column_names.h"
#include "cli/import/column_profile.h"

namespace sw {
namespace {

constexpr std::size_t kSampledRecords = 200;

// The first records, as one delimiter splits them.
struct CsvSample {
  char delimiter = ',';
  std::vector<CsvRecord> records;
  // The commonest number of fields above one, and how many records have it.
  std::size_t width = 1;
  std::size_t support = 0;
  // Why the sample ends early.
  std::optional<SqlError> failure;
};

bool next_wanted_record(CsvReader& reader, const CsvLayout& layout, CsvRecord& record) {
  while (reader.next(record)) {
    if (std::ranges::count(layout.omitted_lines, record.line) == 0) return true;
  }
  return false;
}

CsvSample sample_csv(const ImportOptions& options, const CsvLayout& layout, char delimiter) {
  CsvSample sample{.delimiter = delimiter};
  CsvReader reader(options.file, layout.encoding, delimiter, layout.skipped_lines);
  std::map<std::size_t, std::size_t> counts;
  try {
    for (CsvRecord record;
         sample.records.size() < kSampledRecords && next_wanted_record(reader, layout, record);) {
      if (record.fields.size() > 1) ++counts[record.fields.size()];
      sample.records.push_back(record);
    }
  } catch (const SqlError& error) {
    sample.failure = error;
  }
  for (const auto& [width, count] : counts) {
    if (count < sample.support) continue;
    sample.width = width;
    sample.support = count;
  }
  return sample;
}

// A few stray commas in a file of one column do not make it a table.
bool splits_into_table(const CsvSample& sample) {
  if (sample.support == 0) return false;
  if (sample.records.front().fields.size() > 1) return true;
  const auto is_split = [](const CsvRecord& record) { return record.fields.size() > 1; };
  const std::size_t after_titles =
      sample.records.end() - std::ranges::find_if(sample.records, is_split);
  return sample.support > 1 && 2 * sample.support > after_titles;
}

char named_delimiter(const std::string& name) {
  if (name == "tab" || name == "\\t") return '\t';
  if (name.size() == 1 && name.find_first_of("\"\r\n") == std::string::npos &&
      (name[0] & 0x80) == 0) {
    return name.front();
  }
  throw SqlError(SqlState::kInvalidParameterValue, fmt::format("invalid delimiter \"{}\"", name))
      .hint("Give one ASCII character, or the word tab.");
}

// Excel's "sep=;", on a line of its own.
std::string declared_delimiter(const ImportOptions& options, CsvLayout& layout) {
  constexpr std::string_view kPrefix = "sep=";
  TextFile file(options.file, layout.encoding);
  const std::string_view start = file.read();
  if (!start.starts_with(kPrefix) || start.find_first_of("\r\n") != kPrefix.size() + 1) return "";
  layout.skipped_lines = std::max<std::uint64_t>(layout.skipped_lines, 1);
  return {start[kPrefix.size()]};
}

CsvSample choose_delimiter(const ImportOptions& options, CsvLayout& layout) {
  const std::string declared = declared_delimiter(options, layout);
  const std::string& name = options.delimiter.empty() ? declared : options.delimiter;
  std::vector<CsvSample> samples;
  for (const char delimiter : name.empty() ? ",\t;|" : std::string(1, named_delimiter(name))) {
    CsvSample& sample = samples.emplace_back(sample_csv(options, layout, delimiter));
    if (splits_into_table(sample)) continue;
    sample.width = 1;
    sample.support = 0;
  }

  // Values seldom hold tabs, so that one wins a tie.
  const auto merit = [](const CsvSample& sample) {
    return std::pair(sample.support, sample.support > 0 && sample.delimiter == '\t');
  };
  std::ranges::stable_sort(samples, std::greater(), merit);
  if (samples.size() > 1 && samples[0].support > 0 && merit(samples[0]) == merit(samples[1])) {
    throw SqlError(SqlState::kBadCopyFileFormat,
                   fmt::format("both '{}' and '{}' could be the delimiter", samples[0].delimiter,
                               samples[1].delimiter))
        .hint(fmt::format("Say which, as in --delimiter '{}'.", samples[1].delimiter));
  }
  return std::move(samples.front());
}

std::size_t filled_fields(const CsvRecord& record) {
  return std::ranges::count_if(record.fields, [](const CsvField& f) { return !f.text.empty(); });
}

// The position of the first record that is not a title. A title is narrower than the table, or a
// spreadsheet has padded it with empty fields.
std::size_t first_after_titles(const CsvSample& sample) {
  const std::size_t most = filled_fields(std::ranges::max(sample.records, {}, filled_fields));
  const auto is_title = [&](const CsvRecord& record) {
    const std::size_t filled = filled_fields(record);
    if (record.fields.front().text.starts_with("# ")) return true;
    return 2 * filled <= most &&
           (record.fields.size() < sample.width || !record.fields[0].text.empty());
  };
  const auto first = std::ranges::find_if_not(sample.records, is_title);
  return first == sample.records.end() ? 0 : first - sample.records.begin();
}

bool looks_like_year(std::string_view text) {
  return text.size() == 4 && (text.starts_with("19") || text.starts_with("20"));
}

// Whether the first of `records` names the columns of the rest.
bool starts_with_header(std::span<const CsvRecord> records,
                        std::span<const std::string> table_columns) {
  const std::vector<CsvField>& top = records.front().fields;
  const auto names_column = [&](const CsvField& field) {
    return match_heading(field.text, table_columns).has_value();
  };
  if (std::ranges::any_of(top, names_column)) return true;

  std::size_t words_over_values = 0;
  std::size_t values = 0;
  std::size_t years = 0;
  for (std::size_t i = 0; i < top.size(); ++i) {
    ColumnProfile below;
    for (const CsvRecord& record : records.subspan(1)) {
      if (i < record.fields.size() && !record.fields[i].text.empty()) {
        below.add(record.fields[i].text, record.line);
      }
    }
    const auto is_value = [](FieldKind kind) {
      return kind != FieldKind::kText && kind != FieldKind::kNone;
    };
    if (is_value(kind_of_field(top[i].text))) {
      ++values;
      if (looks_like_year(top[i].text)) ++years;
    } else if (!top[i].text.empty() && is_value(below.kind)) {
      ++words_over_values;
    }
  }

  // Nothing tells a header of words from a row of words, and most files have a header.
  if (values == 0) return true;
  if (words_over_values == 0 && (years < 2 || years < values)) return false;
  throw bad_csv_line(records.front().line, "this could be the header or a row of data")
      .hint("Say which, with --header yes or --header no.");
}

}  // namespace

CsvLayout detect_layout(const ImportOptions& options, std::span<const std::string> table_columns) {
  CsvLayout layout{
      .encoding = options.encoding.empty() ? detect_encoding(options.file) : options.encoding,
      .skipped_lines = options.skipped_lines,
      .omitted_lines = options.omitted_lines};
  const CsvSample sample = choose_delimiter(options, layout);
  if (sample.failure) throw *sample.failure;
  if (sample.records.empty()) throw SqlError(SqlState::kBadCopyFileFormat, "the file has no rows");
  layout.delimiter = sample.delimiter;
  layout.width = sample.width;
  if (options.header == "no") return layout;

  // With --skip, the user has said where the titles end.
  const std::span<const CsvRecord> records =
      std::span(sample.records).subspan(options.skipped_lines > 0 ? 0 : first_after_titles(sample));
  if (options.header == "auto" && !starts_with_header(records, table_columns)) return layout;

  layout.skipped_lines = records.front().line - 1;
  for (const CsvField& field : records.front().fields) layout.header.push_back(field.text);
  while (layout.header.size() > sample.width && layout.header.back().empty()) {
    layout.header.pop_back();
  }
  layout.width = layout.header.size();
  return layout;
}

CsvRows::CsvRows(const std::string& path, const CsvLayout& layout)
    : layout_(layout), reader_(path, layout.encoding, layout.delimiter, layout.skipped_lines) {
  CsvRecord header;
  if (!layout.header.empty()) reader_.next(header);
}

bool CsvRows::next(CsvRecord& row) {
  while (next_wanted_record(reader_, layout_, row)) {
    while (row.fields.size() > layout_.width && row.fields.back().text.empty()) {
      row.fields.pop_back();
    }
    if (row.fields.size() != layout_.width) {
      throw bad_csv_line(row.line, fmt::format("expected {} fields, but found {}", layout_.width,
                                               row.fields.size()))
          .hint(fmt::format("Quote a value that holds the delimiter, or leave the line out with "
                            "--omit-line {}. If the "
                            "layout was misjudged, give --delimiter, --skip or --header.",
                            row.line));
    }
    // With one column, a value might well equal its heading.
    if (layout_.width == 1 ||
        !std::ranges::equal(row.fields, layout_.header, {}, &CsvField::text)) {
      return true;
    }
  }
  return false;
}

}  // namespace sw
