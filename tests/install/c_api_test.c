/* The C API from C: values of every kind, and every misuse that it promises to report. */
#include <sapwood/sapwood_c.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define EXPECT_STATE(sqlstate, call) expect(has_state(call, sqlstate), #call, __LINE__)
#define EXPECT_OK(call) EXPECT_STATE("00000", call)

static void expect(int holds, const char* code, int line) {
  if (holds) return;
  fprintf(stderr, "line %d: %s\n", line, code);
  exit(EXIT_FAILURE);
}

static int has_state(sapwood_error* error, const char* sqlstate) {
  const int matches = strcmp(sapwood_error_sqlstate(error), sqlstate) == 0;
  if (!matches) {
    fprintf(stderr, "%s: %s\n", sapwood_error_sqlstate(error), sapwood_error_message(error));
  }
  sapwood_error_free(error);
  return matches;
}

static void values_come_back_as_they_went(sapwood_connection* connection) {
  const sapwood_value sent[] = {
      {.kind = SAPWOOD_NULL},
      {.kind = SAPWOOD_BOOL, .integer = 1},
      {.kind = SAPWOOD_INTEGER, .integer = INT64_MIN},
      {.kind = SAPWOOD_REAL, .real = 0.1},
      {.kind = SAPWOOD_DECIMAL, .data = "1.50", .size = 4},
      {.kind = SAPWOOD_TEXT, .data = "oak and more", .size = 3},
      {.kind = SAPWOOD_BLOB, .data = "a\0b", .size = 3},
      {.kind = SAPWOOD_TEXT},
  };
  const size_t count = sizeof sent / sizeof sent[0];
  sapwood_statement* select;
  sapwood_rows* rows;
  const sapwood_value* row;
  EXPECT_OK(sapwood_prepare(connection,
                            "SELECT $1::int AS a, $2::bool, $3::bigint, $4::float8, $5::numeric, "
                            "$6::text, $7::bytea, $8::text",
                            &select));
  EXPECT_OK(sapwood_query(select, sent, count, &rows));
  sapwood_statement_free(select);

  EXPECT(sapwood_column_count(rows) == count);
  EXPECT(strcmp(sapwood_column_name(rows, 0), "a") == 0);
  EXPECT(sapwood_column_name(rows, count) == NULL);
  EXPECT_OK(sapwood_next(rows, &row));
  for (size_t i = 0; i < count; ++i) {
    EXPECT(row[i].kind == sent[i].kind && row[i].size == sent[i].size);
    EXPECT(row[i].integer == sent[i].integer && row[i].real == sent[i].real);
    EXPECT(sent[i].size == 0 || memcmp(row[i].data, sent[i].data, sent[i].size) == 0);
    EXPECT(row[i].data[row[i].size] == '\0');
  }
  EXPECT_OK(sapwood_next(rows, &row));
  EXPECT(row == NULL);
  sapwood_rows_free(rows);
}

static void bad_arguments_are_errors(sapwood_connection* connection) {
  const sapwood_value no_kind = {.kind = 99};
  const sapwood_value no_data = {.kind = SAPWOOD_TEXT, .size = 1};
  const sapwood_value real = {.kind = SAPWOOD_REAL};
  sapwood_statement* select;
  EXPECT_STATE("42601", sapwood_prepare(connection, "nonsense", &select));
  EXPECT(select == NULL);
  EXPECT_OK(sapwood_prepare(connection, "SELECT $1::int", &select));
  EXPECT_STATE("07001", sapwood_run(select, NULL, 0, NULL));
  EXPECT_STATE("22004", sapwood_run(select, NULL, 1, NULL));
  EXPECT_STATE("22023", sapwood_run(select, &no_kind, 1, NULL));
  EXPECT_STATE("22004", sapwood_run(select, &no_data, 1, NULL));
  EXPECT_STATE("42804", sapwood_run(select, &real, 1, NULL));
  sapwood_statement_free(select);
}

static void null_pointers_are_errors(sapwood_connection* connection) {
  const char* const no_value[] = {"work_mem", NULL};
  sapwood_database* database;
  const sapwood_value* row;
  EXPECT_STATE("22004", sapwood_open(NULL, NULL, NULL));
  EXPECT_STATE("22004", sapwood_open(NULL, no_value, &database));
  EXPECT_STATE("22004", sapwood_execute(NULL, "SELECT 1", NULL));
  EXPECT_STATE("22004", sapwood_execute(connection, NULL, NULL));
  EXPECT_STATE("22004", sapwood_run(NULL, NULL, 0, NULL));
  EXPECT_STATE("22004", sapwood_next(NULL, &row));
  EXPECT(sapwood_column_count(NULL) == 0);
  EXPECT_OK(sapwood_close(NULL));
  sapwood_cancel(NULL);
  sapwood_connection_free(NULL);
  sapwood_statement_free(NULL);
  sapwood_rows_free(NULL);
}

static void handles_outlive_their_database(sapwood_database* database,
                                           sapwood_connection* connection) {
  sapwood_statement* select;
  sapwood_rows* rows;
  const sapwood_value* row;
  EXPECT_OK(sapwood_prepare(connection, "SELECT generate_series(1, 1000)", &select));
  EXPECT_OK(sapwood_query(select, NULL, 0, &rows));
  EXPECT_OK(sapwood_close(database));
  EXPECT_STATE("08003", sapwood_execute(connection, "SELECT 1", NULL));
  sapwood_connection_free(connection);
  EXPECT_STATE("08003", sapwood_run(select, NULL, 0, NULL));
  sapwood_statement_free(select);
  EXPECT_STATE("08003", sapwood_next(rows, &row));
  sapwood_rows_free(rows);
}

int main(void) {
  const char* const settings[] = {"shared_buffers", "8MB", NULL};
  sapwood_database* database;
  sapwood_connection* connection;
  EXPECT_OK(sapwood_open(NULL, settings, &database));
  EXPECT_OK(sapwood_connect(database, NULL, &connection));

  values_come_back_as_they_went(connection);
  bad_arguments_are_errors(connection);
  null_pointers_are_errors(connection);
  handles_outlive_their_database(database, connection);
  puts("passed");
  return EXIT_SUCCESS;
}
