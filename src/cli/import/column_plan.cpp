#include "cli/import/column_plan.h"

#include <algorithm>
#include <array>
#include <optional>

#include <fmt/format.h>

#include "api/conversions.h"
#include "cli/import/column_names.h"
#include "types/utf8.h"

namespace sw {
namespace {

constexpr char kNumberCategory = 'N';
constexpr char kDateCategory = 'D';
constexpr char kStringCategory = 'S';

// One of the two things that a file can leave open.
struct ConventionQuestion {
  char category;
  ConventionClues ColumnProfile::* clues;
  std::string ImportOptions::* flag;
  std::string_view first_answer;
  std::string_view doubt;
  const char* hint;
};

constexpr std::array kConventionQuestions{
    ConventionQuestion{kNumberCategory, &ColumnProfile::number_clues, &ImportOptions::decimal,
                       "point", "it is unclear whether the decimal mark is a point or a comma",
                       "Say which, with --decimal point or --decimal comma."},
    ConventionQuestion{kDateCategory, &ColumnProfile::date_clues, &ImportOptions::date_order, "dmy",
                       "it is unclear whether the day or the month comes first",
                       "Say which, with --date-order dmy or --date-order mdy."},
};

ImportColumn inferred_column(FieldKind kind) {
  switch (kind) {
    case FieldKind::kBoolean:
      return {.type = "boolean", .category = 'B'};
    case FieldKind::kInteger:
      return {.type = "bigint", .category = kNumberCategory};
    case FieldKind::kDecimal:
      return {.type = "numeric", .category = kNumberCategory};
    case FieldKind::kDate:
      return {.type = "date", .category = kDateCategory};
    case FieldKind::kTimestamp:
      return {.type = "timestamp", .category = kDateCategory};
    case FieldKind::kZonedTimestamp:
      return {.type = "timestamptz", .category = kDateCategory};
    case FieldKind::kTime:
      return {.type = "time", .category = kDateCategory};
    case FieldKind::kUuid:
      return {.type = "uuid", .category = 'U'};
    default:
      return {.type = "text", .category = kStringCategory};
  }
}

bool is_integer_column(const ImportColumn& column) {
  return column.type == "smallint" || column.type == "integer" || column.type == "bigint";
}

// Spreadsheets save unused columns too.
bool is_unused_field(const CsvLayout& layout, std::span<const ColumnProfile> profiles,
                     std::size_t field) {
  return !layout.header.empty() && layout.header[field].empty() &&
         profiles[field].kind == FieldKind::kNone;
}

std::vector<ImportColumn> infer_columns(const CsvLayout& layout,
                                        std::span<const ColumnProfile> profiles) {
  std::vector<ImportColumn> columns;
  for (std::size_t field = 0; field < layout.width; ++field) {
    if (is_unused_field(layout, profiles, field)) continue;
    std::string name = layout.header.empty() ? "" : column_name_of(layout.header[field]);
    if (name.empty()) name = fmt::format("column{}", field + 1);

    ImportColumn column = inferred_column(profiles[field].kind);
    column.field = field;
    column.name = name;
    for (int copy = 2; std::ranges::count(columns, column.name, &ImportColumn::name) > 0; ++copy) {
      column.name = fmt::format("{}_{}", name, copy);
    }
    columns.push_back(std::move(column));
  }
  return columns;
}

// `columns` have the names that the file would give a new table, which matter where a heading is
// missing or repeated.
void match_columns(const CsvLayout& layout, std::span<const ImportColumn> table,
                   std::span<ImportColumn> columns) {
  const std::vector<std::string> names = names_of_columns(table);
  const std::string known = fmt::format("The table's columns are {}.", fmt::join(names, ", "));
  if (layout.header.empty() && columns.size() != table.size()) {
    throw SqlError(SqlState::kBadCopyFileFormat,
                   fmt::format("the file has {} fields and no header", columns.size()))
        .detail(known)
        .hint("Add a header that names the columns which the file fills.");
  }

  for (std::size_t position = 0; position < columns.size(); ++position) {
    ImportColumn& column = columns[position];
    const std::size_t field = column.field;
    std::optional<std::size_t> match = position;
    if (!layout.header.empty()) {
      const std::string& heading = layout.header[field];
      const bool is_unique = !heading.empty() && std::ranges::count(layout.header, heading) == 1;
      match = match_heading(is_unique ? heading : column.name, names);
    }
    if (!match) {
      throw SqlError(SqlState::kUndefinedColumn,
                     fmt::format("the table has no column for field {}, headed \"{}\"", field + 1,
                                 layout.header[field]))
          .detail(known)
          .hint(fmt::format("Add the column, or leave the field out with --omit-column {}. If the "
                            "line is data, give --header no.",
                            column.name));
    }
    column = table[*match];
    column.field = field;
  }
}

// What the file as a whole says, if its columns agree.
std::optional<Convention> convention_of_file(const ConventionQuestion& question,
                                             std::span<const ImportColumn> columns,
                                             std::span<const ColumnProfile> profiles) {
  ConventionClues all;
  for (const ImportColumn& column : columns) {
    if (column.category != question.category) continue;
    const ConventionClues& clues = profiles[column.field].*question.clues;
    if (clues.first_only) all.first_only = clues.first_only;
    if (clues.second_only) all.second_only = clues.second_only;
  }
  return all.verdict();
}

// Nullopt if the column holds a value that the chosen convention cannot read.
std::optional<Convention> choose_convention(const ConventionQuestion& question,
                                            const ImportOptions& options, const CsvLayout& layout,
                                            const ImportColumn& column,
                                            const ConventionClues& clues,
                                            std::optional<Convention> of_file) {
  const std::string& answer = options.*question.flag;
  if (answer != "auto") {
    const bool is_first = answer == question.first_answer;
    if (is_first ? clues.second_only : clues.first_only) return std::nullopt;
    return is_first ? Convention::kFirst : Convention::kSecond;
  }

  const auto doubt = [&](const FieldExample& example) {
    return bad_csv_line(example.line, fmt::format("{} in \"{}\"", question.doubt, example.text))
        .detail(fmt::format("It is in column \"{}\".", column.name))
        .hint(question.hint);
  };
  // Where commas part the fields, decimal commas are rare, and "1,5" may as well be a list.
  if (question.category == kNumberCategory && layout.delimiter == ',') {
    if (clues.second_only) throw doubt(*clues.second_only);
    if (clues.either && clues.either->text.find(',') == std::string::npos)
      return Convention::kFirst;
  }
  if (clues.first_only && clues.second_only) throw doubt(*clues.second_only);
  if (clues.verdict()) return clues.verdict();
  if (clues.either && !of_file) throw doubt(*clues.either);
  return of_file.value_or(Convention::kFirst);
}

}  // namespace

std::vector<std::string> names_of_columns(std::span<const ImportColumn> columns) {
  std::vector<std::string> names;
  for (const ImportColumn& column : columns) names.push_back(column.name);
  return names;
}

std::size_t column_named_by_flag(std::string_view flag, const std::string& heading,
                                 std::span<const ImportColumn> columns) {
  check_utf8(heading);
  const std::vector<std::string> names = names_of_columns(columns);
  if (const std::optional<std::size_t> match = match_heading(heading, names)) return *match;
  throw SqlError(SqlState::kUndefinedColumn,
                 fmt::format("the file has no column \"{}\" for {}", heading, flag))
      .detail(fmt::format("Its columns are {}.", fmt::join(names, ", ")));
}

bool is_null_field(const CsvField& field, const ImportOptions& options) {
  return !field.is_quoted &&
         (field.text.empty() || std::ranges::count(options.nulls, field.text) > 0);
}

std::vector<ImportColumn> plan_columns(const ImportOptions& options, const CsvLayout& layout,
                                       std::span<const ColumnProfile> profiles,
                                       std::span<const ImportColumn> table) {
  std::vector<ImportColumn> columns = infer_columns(layout, profiles);
  for (const std::string& heading : options.omitted_columns) {
    columns.erase(columns.begin() + column_named_by_flag("--omit-column", heading, columns));
  }
  if (columns.empty()) throw SqlError(SqlState::kBadCopyFileFormat, "no column is left to load");
  if (!table.empty()) match_columns(layout, table, columns);

  for (const ConventionQuestion& question : kConventionQuestions) {
    const std::optional<Convention> of_file = convention_of_file(question, columns, profiles);
    for (ImportColumn& column : columns) {
      if (column.category != question.category) continue;
      const ConventionClues& clues = profiles[column.field].*question.clues;
      if (const auto chosen =
              choose_convention(question, options, layout, column, clues, of_file)) {
        column.convention = *chosen;
      } else if (table.empty()) {
        column.type = "text";
        column.category = kStringCategory;
      } else {
        const std::string& answer = options.*question.flag;
        const FieldExample& misfit =
            answer == question.first_answer ? *clues.second_only : *clues.first_only;
        throw bad_csv_line(misfit.line,
                           fmt::format("\"{}\" cannot be read as {}", misfit.text, answer))
            .detail(fmt::format("It is in column \"{}\".", column.name));
      }
    }
  }
  return columns;
}

sapwood::Value import_value(const CsvField& field, const ImportColumn& column,
                            const ImportOptions& options) {
  if (is_null_field(field, options)) return {};
  if (column.category == kStringCategory) return field.text;
  if (field.text.empty()) return {};

  // What has no respelling goes as it is, for the column's type to accept or refuse.
  std::optional<std::string> respelled;
  if (column.category == kNumberCategory) respelled = respell_number(field.text, column.convention);
  if (column.category == kDateCategory) respelled = respell_date(field.text, column.convention);
  // A program that keeps its numbers as floats writes 12 as 12.0.
  if (respelled && is_integer_column(column)) return without_zero_fraction(*respelled);
  return respelled.value_or(field.text);
}

}  // namespace sw
