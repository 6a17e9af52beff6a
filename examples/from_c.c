/* The C API: a prepared statement with arguments, and a loop over rows. */
#include <inttypes.h>
#include <sapwood/sapwood_c.h>
#include <stdio.h>
#include <stdlib.h>

static void check(sapwood_error* error) {
  if (error == NULL) return;
  fprintf(stderr, "%s: %s\n", sapwood_error_sqlstate(error), sapwood_error_message(error));
  sapwood_error_free(error);
  exit(EXIT_FAILURE);
}

int main(void) {
  sapwood_database* database;
  sapwood_connection* connection;
  check(sapwood_open(NULL, NULL, &database));
  check(sapwood_connect(database, NULL, &connection));
  check(sapwood_execute(connection, "CREATE TABLE trees (id int PRIMARY KEY, name text)", NULL));

  sapwood_statement* insert;
  const sapwood_value oak[] = {{.kind = SAPWOOD_INTEGER, .integer = 1},
                               {.kind = SAPWOOD_TEXT, .data = "oak", .size = 3}};
  check(sapwood_prepare(connection, "INSERT INTO trees VALUES ($1, $2)", &insert));
  check(sapwood_run(insert, oak, 2, NULL));

  sapwood_error* duplicate = sapwood_run(insert, oak, 2, NULL);
  printf("a second oak: %s\n", sapwood_error_sqlstate(duplicate));
  sapwood_error_free(duplicate);
  sapwood_statement_free(insert);

  sapwood_statement* select;
  sapwood_rows* rows;
  const sapwood_value* row;
  check(sapwood_prepare(connection, "SELECT id, name FROM trees", &select));
  check(sapwood_query(select, NULL, 0, &rows));
  for (check(sapwood_next(rows, &row)); row != NULL; check(sapwood_next(rows, &row))) {
    printf("%" PRId64 " %s\n", row[0].integer, row[1].data);
  }
  sapwood_rows_free(rows);
  sapwood_statement_free(select);

  sapwood_connection_free(connection);
  check(sapwood_close(database));
  return EXIT_SUCCESS;
}
