#include "cli/import/csv_layout.h"

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <utility>

#include "cli/import/column_names.h"
#include "cli/import/column_profile.h"
#include "types/conversion.h"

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

CsvSample sample_csv(const ImportOptions& options, const CsvLayout& layout, char delimiter) {
  CsvSample sample{.delimiter = delimiter};
  CsvDialect dialect = layout.dialect;
  dialect.delimiter = delimiter;
  CsvReader reader(options.file, dialect, layout.skipped_lines);
  std::map<std::size_t, std::size_t> counts;
  try {
    for (CsvRecord record; sample.records.size() < kSampledRecords && reader.next(record);) {
      if (record.is_blank() || std::ranges::count(options.omitted_lines, record.line) > 0) continue;
      if (record.fields.size() > 1) ++counts[record.fields.size()];
      sample.records.push_back(record);
    }
  } catch (const SqlError& error) {
    if (error.state() != SqlState::kBadCopyFileFormat) throw;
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
  if (name == "none") return CsvDialect::kNoDelimiter;
  if (name.size() == 1 && name.find_first_of("\"\r\n") == std::string::npos &&
      (name[0] & 0x80) == 0) {
    return name.front();
  }
  throw SqlError(SqlState::kInvalidParameterValue, fmt::format("invalid delimiter \"{}\"", name))
      .hint("Give one ASCII character, or the word tab or none.");
}

CsvQuotes named_quotes(const std::string& name) {
  if (name == "none") return CsvQuotes::kNone;
  return name == "backslash" ? CsvQuotes::kBackslash : CsvQuotes::kDoubled;
}

// The first that is not blank, whole.
CsvRecord first_line_of(const ImportOptions& options, const CsvLayout& layout) {
  CsvReader lines(options.file,
                  {layout.dialect.encoding, CsvDialect::kNoDelimiter, CsvQuotes::kNone},
                  layout.skipped_lines);
  for (CsvRecord line; lines.next(line);) {
    if (!line.is_blank()) return line;
  }
  throw SqlError(SqlState::kBadCopyFileFormat, "the file has no rows");
}

// A heading may be "[id]" or "{id}", but has no further bracket or quote there.
bool looks_like_json(std::string_view line) {
  const bool is_array = take_char(line, '[');
  if (!is_array && !take_char(line, '{')) return false;
  skip_spaces(line);
  if (line.empty() || line == "}" || line.find_first_of("\"[{") == 0) return true;
  return is_array && line.find(']') == line.size() - 1 && (is_digit(line[0]) || line.size() == 1);
}

// The delimiter that a flag names, or Excel's "sep=;" on a line of its own. Empty if neither does.
std::string declared_delimiter(const ImportOptions& options, CsvLayout& layout) {
  constexpr std::string_view kPrefix = "sep=";
  const CsvRecord first = first_line_of(options, layout);
  const std::string& text = first.fields[0].text;
  if (options.delimiter.empty() && looks_like_json(text)) {
    throw bad_csv_line(first.line, "this is JSON, not CSV")
        .hint(
            "Convert it to CSV. To load each line as one value, give --delimiter none "
            "--quotes none --header no.");
  }
  if (!text.starts_with(kPrefix) || text.size() > kPrefix.size() + 1) return options.delimiter;
  layout.skipped_lines = first.line;
  // A tab has been trimmed off, and will be detected.
  return options.delimiter.empty() ? text.substr(kPrefix.size()) : options.delimiter;
}

CsvSample choose_delimiter(const ImportOptions& options, CsvLayout& layout) {
  const std::string name = declared_delimiter(options, layout);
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
  // A stray quote may have stopped the right delimiter before it could show itself.
  for (const CsvSample& sample : samples) {
    if (sample.failure && samples[0].support == 0) throw *sample.failure;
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
  return text.size() == 4 && (text.starts_with("19") || text.starts_with("20")) &&
         std::ranges::all_of(text, is_digit);
}

// What a record is, judged by those below it.
enum class TopRecord { kHeader, kWords, kUnclear, kData };

// What each of its fields suggests.
struct HeaderClues {
  void add(const std::string& top, std::span<const CsvRecord> below, std::size_t field) {
    const auto is_value = [](FieldKind kind) {
      return kind != FieldKind::kText && kind != FieldKind::kNone;
    };
    ColumnProfile column;
    bool has_year_below = false;
    bool recurs = false;
    for (const CsvRecord& record : below) {
      if (field >= record.fields.size()) continue;
      const std::string& text = record.fields[field].text;
      column.add(text, record.line);
      has_year_below = has_year_below || looks_like_year(text);
      recurs = recurs || text == top;
    }

    const bool is_over_values = is_value(column.kind);
    if (is_value(kind_of_field(top))) {
      ++values;
      if (looks_like_year(top)) ++years;
      column.add(top, 0);
      const bool is_lone_year = looks_like_year(top) && !has_year_below;
      if (is_over_values && (is_lone_year || !is_value(column.kind))) ++misfits;
    } else if (is_over_values) {
      ++misfits;
    } else if (recurs || top.find('@', 1) != std::string::npos ||
               top.find("://") != std::string::npos) {
      ++data_words;
    }
  }

  // Numbers, dates and the like.
  std::size_t values = 0;
  std::size_t years = 0;
  // Those that are unlike the values below them.
  std::size_t misfits = 0;
  // Words that are seldom headings: an address, or one that its column holds again.
  std::size_t data_words = 0;
};

TopRecord judge_top_record(std::span<const CsvRecord> records, const ImportOptions& options,
                           std::span<const std::string> table_columns) {
  const std::vector<CsvField>& top = records.front().fields;
  const auto names_column = [&](const CsvField& field) {
    return match_heading(field.text, table_columns).has_value();
  };
  if (std::ranges::any_of(top, names_column)) return TopRecord::kHeader;

  std::vector<CsvRecord> below;
  for (const CsvRecord& record : records.subspan(1)) {
    if (std::ranges::equal(record.fields, top, {}, &CsvField::text, &CsvField::text)) continue;
    for (CsvField& field : below.emplace_back(record).fields) {
      if (stands_for_null(field.text, options)) field.text.clear();
    }
  }
  HeaderClues clues;
  for (std::size_t i = 0; i < top.size(); ++i) {
    if (!stands_for_null(top[i].text, options)) clues.add(top[i].text, below, i);
  }

  if (clues.values == 0 && clues.misfits > 0) return TopRecord::kHeader;
  if (clues.values == 0) return clues.data_words == 0 ? TopRecord::kWords : TopRecord::kUnclear;
  const bool has_only_years = clues.years >= 2 && clues.years == clues.values;
  return clues.misfits > 0 || has_only_years ? TopRecord::kUnclear : TopRecord::kData;
}

SqlError unclear_title(const CsvSample& sample, const CsvRecord& after_titles) {
  const bool may_be_one_column = sample.records.front().fields.size() == 1 && sample.width > 1;
  return bad_csv_line(sample.records.front().line, "this could be a title or part of the table")
      .hint(fmt::format("Say how many lines are above the table, with --skip {} or --skip 0.{}",
                        after_titles.line - 1,
                        may_be_one_column ? " If it has one column, give --delimiter none." : ""));
}

}  // namespace

CsvLayout detect_layout(const ImportOptions& options, std::span<const std::string> table_columns) {
  CsvLayout layout{.dialect = {.encoding = encoding_of_file(options.file, options.encoding),
                               .quotes = named_quotes(options.quotes)},
                   .skipped_lines = options.skipped_lines.value_or(0)};
  const CsvSample sample = choose_delimiter(options, layout);
  if (sample.failure) throw *sample.failure;
  if (sample.records.empty()) throw SqlError(SqlState::kBadCopyFileFormat, "the file has no rows");
  layout.dialect.delimiter = sample.delimiter;
  layout.width = sample.width;
  if (options.header == "no") return layout;

  // With --skip, the user has said where the titles end.
  const std::size_t titles = options.skipped_lines ? 0 : first_after_titles(sample);
  const std::span<const CsvRecord> records = std::span(sample.records).subspan(titles);
  const TopRecord top = judge_top_record(records, options, table_columns);
  // Only a header that is beyond doubt shows that what stands above it is not data.
  if (titles > 0 && top != TopRecord::kHeader) throw unclear_title(sample, records.front());
  if (options.header == "auto" && top == TopRecord::kData) return layout;
  if (options.header == "auto" && top == TopRecord::kUnclear) {
    throw bad_csv_line(records.front().line, "this could be the header or a row of data")
        .hint("Say which, with --header yes or --header no.");
  }

  layout.is_header_assumed = options.header == "auto" && top == TopRecord::kWords;
  layout.skipped_lines = records.front().line - 1;
  for (const CsvField& field : records.front().fields) layout.header.push_back(field.text);
  while (layout.header.size() > sample.width && layout.header.back().empty()) {
    layout.header.pop_back();
  }
  layout.width = layout.header.size();
  return layout;
}

}  // namespace sw
