#include "cli/import/column_plan.h"

#include <algorithm>
#include <array>
#include <optional>

#include <fmt/format.h>

#include "cli/import/column_names.h"
#include "types/utf8.h"

namespace sw {
namespace {

constexpr std::array<std::string_view, 6> kSystemColumnNames{"ctid", "xmin", "xmax",
                                                             "cmin", "cmax", "tableoid"};

ImportColumn inferred_column(FieldKind kind) {
  switch (kind) {
    case FieldKind::kBoolean:
      return {.type = "boolean", .category = 'B'};
    case FieldKind::kNumber:
      return {.type = "numeric", .category = ImportColumn::kNumber};
    case FieldKind::kDate:
      return {.type = "date", .category = ImportColumn::kDate};
    case FieldKind::kTimestamp:
      return {.type = "timestamp", .category = ImportColumn::kDate};
    case FieldKind::kZonedTimestamp:
      return {.type = "timestamptz", .category = ImportColumn::kDate};
    case FieldKind::kTime:
      return {.type = "time", .category = ImportColumn::kDate};
    case FieldKind::kUuid:
      return {.type = "uuid", .category = 'U'};
    default:
      return {.type = "text", .category = ImportColumn::kString};
  }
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
    // Headings match names whatever their punctuation, so a later file still finds this one.
    if (std::ranges::count(kSystemColumnNames, name) > 0) name += '_';

    ImportColumn column = inferred_column(profiles[field].kind);
    column.is_new = true;
    column.field = field;
    column.name = name;
    for (int copy = 2; std::ranges::count(columns, column.name, &ImportColumn::name) > 0; ++copy) {
      column.name = fmt::format("{}_{}", name, copy);
    }
    const ColumnProfile& profile = profiles[field];
    if (profile.first_misfit && profile.typed_count >= profile.text_count) {
      column.remarks.push_back(fmt::format("Column {} is text because of {:?} on line {}.",
                                           column.name, profile.first_misfit->text,
                                           profile.first_misfit->line));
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
                     fmt::format("the table has no column for field {}, headed {:?}", field + 1,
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

std::vector<ImportColumn> plan_columns(const ImportOptions& options, const CsvLayout& layout,
                                       std::span<const ColumnProfile> profiles,
                                       std::span<const ImportColumn> table) {
  std::vector<ImportColumn> columns = infer_columns(layout, profiles);
  for (const std::string& heading : options.omitted_columns) {
    columns.erase(columns.begin() + column_named_by_flag("--omit-column", heading, columns));
  }
  if (columns.empty()) throw SqlError(SqlState::kBadCopyFileFormat, "no column is left to load");
  for (const std::string& heading : options.text_columns) {
    ImportColumn& column = columns[column_named_by_flag("--text", heading, columns)];
    column.make_text();
    column.remarks.clear();
  }
  if (!table.empty()) match_columns(layout, table, columns);
  choose_conventions(columns, profiles, layout.dialect.delimiter, options);
  return columns;
}

}  // namespace sw
