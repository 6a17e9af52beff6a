#include "cli/import/importer.h"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <sstream>
#include <utility>

#include <fmt/format.h>
#include <sapwood/error.h>

#include "api/conversions.h"
#include "base/function_ref.h"
#include "catalog/identifier_list.h"
#include "cli/import/row_profiler.h"
#include "cli/import/sequences.h"
#include "cli/interrupt_key.h"
#include "cli/progress_bar.h"
#include "types/quoting.h"
#include "types/utf8.h"

namespace sw {
namespace {

std::string quoted_table_name(const std::string& written) {
  check_utf8(written);
  std::optional<std::vector<std::string>> parts = split_identifiers(written, '.');
  if (!parts || parts->empty()) {
    throw SqlError(SqlState::kInvalidName, fmt::format("invalid table name \"{}\"", written))
        .hint("Write it as in SQL: trees, forest.trees or '\"Old Trees\"'.");
  }
  for (std::string& part : *parts) part = quote_identifier(part);
  return fmt::to_string(fmt::join(*parts, "."));
}

// Those that can be written. Empty if there is no such table.
std::vector<ImportColumn> columns_of_table(sapwood::Connection& connection,
                                           const std::string& table) {
  std::vector<ImportColumn> columns;
  try {
    sapwood::Rows rows = connection.query(
        "SELECT attname, format_type(atttypid, atttypmod), typcategory "
        "FROM pg_catalog.pg_attribute JOIN pg_catalog.pg_type t ON t.oid = atttypid "
        "WHERE attrelid = $1::regclass AND attnum > 0 AND NOT attisdropped AND attgenerated = '' "
        "ORDER BY attnum",
        table);
    while (rows.next()) {
      columns.push_back(
          {rows.get<std::string>(0), rows.get<std::string>(1), rows.get<std::string>(2).at(0)});
    }
  } catch (const sapwood::Error& error) {
    if (error.sqlstate() != to_string(SqlState::kUndefinedTable)) throw;
  }
  return columns;
}

// Quoted.
std::vector<std::string> upsert_key_of(const ImportOptions& options,
                                       std::span<const ImportColumn> columns) {
  std::vector<std::string> key;
  std::istringstream headings(options.upsert_key);
  for (std::string heading; std::getline(headings, heading, ',');) {
    key.push_back(
        quote_identifier(columns[column_named_by_flag("--upsert", heading, columns)].name));
  }
  return key;
}

std::string column_definitions(std::span<const ImportColumn> columns,
                               const std::vector<std::string>& key) {
  std::vector<std::string> parts;
  for (const ImportColumn& column : columns) {
    parts.push_back(quote_identifier(column.name) + ' ' + column.type);
  }
  if (!key.empty()) parts.push_back(fmt::format("PRIMARY KEY ({})", fmt::join(key, ", ")));
  return fmt::to_string(fmt::join(parts, ", "));
}

std::string import_statement(const std::string& table, std::span<const ImportColumn> columns,
                             const std::vector<std::string>& key) {
  std::vector<std::string> names;
  std::vector<std::string> parameters;
  std::vector<std::string> assignments;
  for (const ImportColumn& column : columns) {
    const std::string& name = names.emplace_back(quote_identifier(column.name));
    parameters.push_back(fmt::format("${}", names.size()));
    if (std::ranges::count(key, name) == 0) assignments.push_back(name + " = excluded." + name);
  }
  // Without the alias, a table could not be called "excluded".
  const std::string insert =
      fmt::format("INSERT INTO {} AS target ({}) OVERRIDING SYSTEM VALUE VALUES ({})", table,
                  fmt::join(names, ", "), fmt::join(parameters, ", "));
  if (key.empty()) return insert;
  const std::string action =
      assignments.empty() ? "NOTHING" : fmt::format("UPDATE SET {}", fmt::join(assignments, ", "));
  return fmt::format("{} ON CONFLICT ({}) DO {}", insert, fmt::join(key, ", "), action);
}

// The statement's arguments are the columns, in order.
std::string detail_naming_column(std::string detail, std::span<const ImportColumn> columns) {
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const std::string position = position_of_value("argument", i);
    if (!detail.ends_with(position)) continue;
    detail.resize(detail.size() - position.size());
    return fmt::format("{}It is in column \"{}\".", detail, columns[i].name);
  }
  return detail;
}

sapwood::Error import_failure(const sapwood::Error& error, const CsvRecord& row,
                              std::span<const ImportColumn> columns, const ImportOptions& options) {
  std::string hint = error.hint();
  if (error.sqlstate() == to_string(SqlState::kUniqueViolation) && options.upsert_key.empty()) {
    hint = "To merge into existing rows, give --upsert and the key's columns.";
  } else if (error.sqlstate() == to_string(SqlState::kInvalidTextRepresentation) ||
             error.sqlstate() == to_string(SqlState::kInvalidDatetimeFormat)) {
    hint = fmt::format(
        "Correct it, or leave the line out with --omit-line {}. If that text stands "
        "for a missing value, name it with --null.",
        row.line);
  } else if (error.sqlstate() == to_string(SqlState::kInvalidColumnReference)) {
    return {
        error.sqlstate(), "the table has no unique index on the columns of --upsert", "",
        fmt::format("Make one: CREATE UNIQUE INDEX ON {} ({})", quoted_table_name(options.table),
                    fmt::join(upsert_key_of(options, columns), ", "))};
  }
  return {error.sqlstate(), fmt::format("line {}: {}", row.line, error.what()),
          detail_naming_column(error.detail(), columns), hint};
}

class FileImport {
 public:
  FileImport(sapwood::Connection& connection, const ImportOptions& options)
      : connection_(connection), options_(options) {}

  ImportReport run() {
    if (options_.first_year < 1 || options_.first_year > 9900) {
      throw SqlError(SqlState::kInvalidParameterValue, "--first-year must be between 1 and 9900");
    }
    report_.table = quoted_table_name(options_.table);
    const std::vector<ImportColumn> existing = columns_of_table(connection_, report_.table);
    report_.layout = detect_layout(options_, names_of_columns(existing));
    const std::vector<ColumnProfile> profiles = profile_fields();
    const std::vector<ImportColumn> columns =
        plan_columns(options_, report_.layout, profiles, existing);
    const std::vector<std::string> key = upsert_key_of(options_, columns);

    sapwood::Transaction transaction = connection_.begin();
    if (existing.empty()) {
      report_.new_columns = column_definitions(columns, key);
      connection_.execute(fmt::format("CREATE TABLE {} ({})", report_.table, report_.new_columns));
    }
    insert_rows(columns, import_statement(report_.table, columns, key));
    for (const ImportColumn& column : columns) {
      report_.remarks.insert(report_.remarks.end(), column.remarks.begin(), column.remarks.end());
      if (column.is_new || !column.is_integer()) continue;
      // Last, because a rollback would not undo it.
      if (auto remark = advance_sequence(connection_, report_.table, column.name)) {
        report_.remarks.push_back(std::move(*remark));
      }
    }
    transaction.commit();
    return report_;
  }

 private:
  void for_each_row(std::string_view label, FunctionRef<void(const CsvRecord&)> visit) {
    const std::uint64_t size = std::filesystem::file_size(options_.file);
    CsvRows rows(options_, report_.layout);
    std::uint64_t shown = 0;
    for (CsvRecord row; rows.next(row);) {
      InterruptKey::check();
      if (shown != rows.bytes_read()) progress_.show(label, rows.bytes_read(), size);
      shown = rows.bytes_read();
      visit(row);
    }
    report_.skipped = rows.skipped();
  }

  std::vector<ColumnProfile> profile_fields() {
    RowProfiler profiler(options_, report_.layout.width);
    for_each_row("checking the file", [&](const CsvRecord& row) { profiler.add(row); });
    return profiler.finish();
  }

  // Row by row, so that every failure can name its line.
  void insert_rows(std::span<const ImportColumn> columns, const std::string& sql) {
    std::optional<sapwood::Statement> insert;
    std::vector<sapwood::Value> values(columns.size());
    for_each_row("loading", [&](const CsvRecord& row) {
      for (std::size_t i = 0; i < columns.size(); ++i) {
        values[i] = columns[i].value_of(row.fields[columns[i].field], options_);
      }
      try {
        if (!insert) insert = connection_.prepare(sql);
        insert->execute(values);
      } catch (const sapwood::Error& error) {
        throw import_failure(error, row, columns, options_);
      }
      ++report_.rows;
    });
  }

  sapwood::Connection& connection_;
  const ImportOptions& options_;
  InterruptKey interrupt_key_{nullptr};
  ProgressBar progress_;
  ImportReport report_;
};

}  // namespace

ImportReport import_file(sapwood::Connection& connection, const ImportOptions& options) {
  return FileImport(connection, options).run();
}

}  // namespace sw
