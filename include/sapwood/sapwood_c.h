/* Sapwood as a C library, for C and for other languages. It wraps the C++ API, whose headers state
 * the rules in full.
 *
 * A function that can fail returns NULL on success, and otherwise an error that the caller frees.
 * A null handle is such an error. Handles may be freed in any order, each once, and not during a
 * call on them; freeing NULL does nothing. Text is UTF-8. `options` is NULL, or names and values in
 * turn, ended by NULL. */
#ifndef SAPWOOD_SAPWOOD_C_H
#define SAPWOOD_SAPWOOD_C_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C. */
typedef struct sapwood_error sapwood_error;
typedef struct sapwood_database sapwood_database;
typedef struct sapwood_connection sapwood_connection;
typedef struct sapwood_statement sapwood_statement;
typedef struct sapwood_rows sapwood_rows;

enum {
  SAPWOOD_NULL = 0,
  SAPWOOD_BOOL = 1,    /* in `integer` */
  SAPWOOD_INTEGER = 2, /* in `integer` */
  SAPWOOD_REAL = 3,    /* in `real` */
  SAPWOOD_DECIMAL = 4, /* this and the rest are in `data` and `size` */
  SAPWOOD_TEXT = 5,
  SAPWOOD_BLOB = 6
};

typedef struct sapwood_value {
  int32_t kind;
  int64_t integer;
  double real;
  const char* data;
  size_t size;
} sapwood_value;
/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

const char* sapwood_version(void);

/* The strings last as long as the error. Of NULL, the SQLSTATE is "00000" and the rest are "". */
const char* sapwood_error_sqlstate(const sapwood_error* error);
const char* sapwood_error_message(const sapwood_error* error);
const char* sapwood_error_detail(const sapwood_error* error);
const char* sapwood_error_hint(const sapwood_error* error);
void sapwood_error_free(sapwood_error* error);

/* A NULL folder opens a temporary database. */
sapwood_error* sapwood_open(const char* folder, const char* const* options,
                            sapwood_database** database);
/* `chosen_port` may be NULL. */
sapwood_error* sapwood_serve(sapwood_database* database, uint16_t port, const char* const* options,
                             uint16_t* chosen_port);
/* Frees the handle, even if it fails. */
sapwood_error* sapwood_close(sapwood_database* database);

sapwood_error* sapwood_connect(sapwood_database* database, const char* const* options,
                               sapwood_connection** connection);
/* Any number of statements, BEGIN and COMMIT among them. `row_count` may be NULL. */
sapwood_error* sapwood_execute(sapwood_connection* connection, const char* sql,
                               uint64_t* row_count);
/* For another thread to call while a statement runs. */
void sapwood_cancel(sapwood_connection* connection);
void sapwood_connection_free(sapwood_connection* connection);

sapwood_error* sapwood_prepare(sapwood_connection* connection, const char* sql,
                               sapwood_statement** statement);
/* The arguments are copied. `row_count` may be NULL. */
sapwood_error* sapwood_run(sapwood_statement* statement, const sapwood_value* arguments,
                           size_t argument_count, uint64_t* row_count);
sapwood_error* sapwood_query(sapwood_statement* statement, const sapwood_value* arguments,
                             size_t argument_count, sapwood_rows** rows);
void sapwood_statement_free(sapwood_statement* statement);

/* Of NULL, or of a column that does not exist, these give 0 and NULL. A name lasts as long as
 * `rows`. */
size_t sapwood_column_count(const sapwood_rows* rows);
const char* sapwood_column_name(const sapwood_rows* rows, size_t column);
/* Points `row` at the next row's values, or at NULL if there is none. They last until the next call
 * on `rows`. A zero byte, which `size` does not count, follows each one's data. */
sapwood_error* sapwood_next(sapwood_rows* rows, const sapwood_value** row);
void sapwood_rows_free(sapwood_rows* rows);

#ifdef __cplusplus
}
#endif

#endif
