#include <memory>
#include <mutex>
#include <new>
#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>
#include <sapwood/sapwood.h>
#include <sapwood/sapwood_c.h>

#include "api/errors.h"
#include "api/internals.h"

// NOLINTBEGIN(readability-identifier-naming): the C header names these.
struct sapwood_error {
  sapwood::Error error;
};

struct sapwood_database {
  sapwood::Database database;
};

struct sapwood_connection {
  sapwood::Connection connection;
};

struct sapwood_statement {
  sapwood::Statement statement;
};

struct sapwood_rows {
  explicit sapwood_rows(sapwood::Rows result) : rows(std::move(result)) {
    for (std::size_t i = 0; i < rows.column_count(); ++i) names.push_back(rows.column_name(i));
    values.resize(names.size());
    // A row of no columns must still have an address.
    views.resize(names.size() + 1);
  }

  sapwood::Rows rows;
  std::vector<std::string> names;
  std::mutex mutex;
  // The current row, and what the caller sees of it.
  std::vector<sapwood::Value> values;
  std::vector<sapwood_value> views;
  // Whether copying the current row failed, so that the next call must not pass over it.
  bool owes_row = false;
};
// NOLINTEND(readability-identifier-naming)

namespace {

using ValueKind = sapwood::Value::Kind;

static_assert(SAPWOOD_NULL == static_cast<int>(ValueKind::kNull) &&
              SAPWOOD_BLOB == static_cast<int>(ValueKind::kBlob));

// Made beforehand, for when there is no memory to report anything else.
sapwood_error out_of_memory{sapwood::Error("53200", "out of memory")};

template <typename Work>
sapwood_error* report_failure_of(Work&& work) noexcept {
  try {
    try {
      work();
      return nullptr;
    } catch (const std::exception& error) {
      return new sapwood_error{sw::public_error(error)};
    }
  } catch (const std::bad_alloc&) {
    return &out_of_memory;
  }
}

template <typename T>
T* not_null(T* pointer, const char* name) {
  if (pointer == nullptr) throw sapwood::Error("22004", fmt::format("`{}` is NULL", name));
  return pointer;
}

// The result is null unless the call succeeds.
template <typename T>
T*& cleared_result(T** result, const char* name) {
  return *not_null(result, name) = nullptr;
}

sapwood::Options read_c_options(const char* const* list) {
  sapwood::Options options;
  for (; list != nullptr && list[0] != nullptr; list += 2) {
    options[list[0]] = not_null(list[1], list[0]);
  }
  return options;
}

sapwood::Value read_c_value(const sapwood_value& value) {
  switch (value.kind) {
    case SAPWOOD_NULL:
      return {};
    case SAPWOOD_BOOL:
      return value.integer != 0;
    case SAPWOOD_INTEGER:
      return value.integer;
    case SAPWOOD_REAL:
      return value.real;
    case SAPWOOD_DECIMAL:
    case SAPWOOD_TEXT:
    case SAPWOOD_BLOB:
      return sapwood::Internals::from_bytes(
          static_cast<ValueKind>(value.kind),
          {value.size == 0 ? "" : not_null(value.data, "data"), value.size});
    default:
      throw sapwood::Error("22023", fmt::format("{} is not a kind of value", value.kind));
  }
}

std::vector<sapwood::Value> read_c_arguments(const sapwood_value* arguments, std::size_t count) {
  std::vector<sapwood::Value> values;
  values.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    values.push_back(read_c_value(not_null(arguments, "arguments")[i]));
  }
  return values;
}

sapwood_value c_view_of(const sapwood::Value& value) {
  const std::string& bytes = sapwood::Internals::bytes(value);
  return {.kind = static_cast<std::int32_t>(value.kind()),
          .integer = sapwood::Internals::integer(value),
          .real = sapwood::Internals::real(value),
          .data = bytes.c_str(),
          .size = bytes.size()};
}

}  // namespace

const char* sapwood_version() { return sapwood::version(); }

const char* sapwood_error_sqlstate(const sapwood_error* error) {
  return error == nullptr ? "00000" : error->error.sqlstate().c_str();
}

const char* sapwood_error_message(const sapwood_error* error) {
  return error == nullptr ? "" : error->error.what();
}

const char* sapwood_error_detail(const sapwood_error* error) {
  return error == nullptr ? "" : error->error.detail().c_str();
}

const char* sapwood_error_hint(const sapwood_error* error) {
  return error == nullptr ? "" : error->error.hint().c_str();
}

void sapwood_error_free(sapwood_error* error) {
  if (error != &out_of_memory) delete error;
}

sapwood_error* sapwood_open(const char* folder, const char* const* options,
                            sapwood_database** database) {
  return report_failure_of([&] {
    sapwood_database*& result = cleared_result(database, "database");
    const sapwood::Options settings = read_c_options(options);
    result = new sapwood_database{folder == nullptr ? sapwood::Database::temporary(settings)
                                                    : sapwood::Database(folder, settings)};
  });
}

sapwood_error* sapwood_serve(sapwood_database* database, uint16_t port, const char* const* options,
                             uint16_t* chosen_port) {
  return report_failure_of([&] {
    port = not_null(database, "database")->database.serve(port, read_c_options(options));
    if (chosen_port != nullptr) *chosen_port = port;
  });
}

sapwood_error* sapwood_close(sapwood_database* database) {
  const std::unique_ptr<sapwood_database> owner(database);
  return report_failure_of([&] {
    if (owner != nullptr) owner->database.close();
  });
}

sapwood_error* sapwood_connect(sapwood_database* database, const char* const* options,
                               sapwood_connection** connection) {
  return report_failure_of([&] {
    sapwood_connection*& result = cleared_result(connection, "connection");
    result = new sapwood_connection{
        not_null(database, "database")->database.connect(read_c_options(options))};
  });
}

sapwood_error* sapwood_execute(sapwood_connection* connection, const char* sql,
                               uint64_t* row_count) {
  return report_failure_of([&] {
    const std::uint64_t count =
        not_null(connection, "connection")->connection.execute(not_null(sql, "sql"));
    if (row_count != nullptr) *row_count = count;
  });
}

void sapwood_cancel(sapwood_connection* connection) {
  if (connection != nullptr) connection->connection.cancel();
}

void sapwood_connection_free(sapwood_connection* connection) { delete connection; }

sapwood_error* sapwood_prepare(sapwood_connection* connection, const char* sql,
                               sapwood_statement** statement) {
  return report_failure_of([&] {
    sapwood_statement*& result = cleared_result(statement, "statement");
    result = new sapwood_statement{
        not_null(connection, "connection")->connection.prepare(not_null(sql, "sql"))};
  });
}

sapwood_error* sapwood_run(sapwood_statement* statement, const sapwood_value* arguments,
                           size_t argument_count, uint64_t* row_count) {
  return report_failure_of([&] {
    const std::uint64_t count =
        not_null(statement, "statement")
            ->statement.execute(read_c_arguments(arguments, argument_count));
    if (row_count != nullptr) *row_count = count;
  });
}

sapwood_error* sapwood_query(sapwood_statement* statement, const sapwood_value* arguments,
                             size_t argument_count, sapwood_rows** rows) {
  return report_failure_of([&] {
    sapwood_rows*& result = cleared_result(rows, "rows");
    result = new sapwood_rows(not_null(statement, "statement")
                                  ->statement.query(read_c_arguments(arguments, argument_count)));
  });
}

void sapwood_statement_free(sapwood_statement* statement) { delete statement; }

size_t sapwood_column_count(const sapwood_rows* rows) {
  return rows == nullptr ? 0 : rows->names.size();
}

const char* sapwood_column_name(const sapwood_rows* rows, size_t column) {
  return column < sapwood_column_count(rows) ? rows->names[column].c_str() : nullptr;
}

sapwood_error* sapwood_next(sapwood_rows* rows, const sapwood_value** row) {
  return report_failure_of([&] {
    const sapwood_value*& result = cleared_result(row, "row");
    const std::scoped_lock lock(not_null(rows, "rows")->mutex);
    if (!rows->owes_row && !rows->rows.next()) return;
    rows->owes_row = true;
    for (std::size_t i = 0; i < rows->values.size(); ++i) {
      rows->values[i] = rows->rows.value(i);
      rows->views[i] = c_view_of(rows->values[i]);
    }
    rows->owes_row = false;
    result = rows->views.data();
  });
}

void sapwood_rows_free(sapwood_rows* rows) { delete rows; }
