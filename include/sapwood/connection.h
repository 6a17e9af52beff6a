// A session with a database, and the objects that it makes.
//
// Calls on one connection and on its objects take turns. To work in parallel, give each thread a
// connection of its own.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <sapwood/rows.h>
#include <sapwood/value.h>

namespace sapwood {

// One statement, parsed and planned once. Its parameters are $1, $2 and so on, and SQL infers their
// types. An argument must be of the parameter's kind (see Value::Kind); or a number for a number,
// but not a real for an integer; or text, which is read as a quoted literal would be. Anything
// else throws 42804, and the wrong number of arguments throws 07001.
class Statement {
 public:
  Statement(Statement&&) noexcept;
  Statement& operator=(Statement&&) noexcept;
  ~Statement();

  std::size_t parameter_count() const;

  // Returns how many rows were inserted, updated, deleted or selected.
  std::uint64_t execute(std::span<const Value> arguments);
  std::uint64_t execute(const Argument auto&... arguments) {
    return execute(std::array<Value, sizeof...(arguments)>{Value(arguments)...});
  }

  Rows query(std::span<const Value> arguments);
  Rows query(const Argument auto&... arguments) {
    return query(std::array<Value, sizeof...(arguments)>{Value(arguments)...});
  }

 private:
  friend class Connection;
  struct Impl;
  explicit Statement(std::unique_ptr<Impl> impl);
  std::unique_ptr<Impl> impl_;
};

// Covers whatever its connection runs until it ends. It rolls back unless it is committed.
class Transaction {
 public:
  Transaction(Transaction&&) noexcept;
  Transaction& operator=(Transaction&&) noexcept;
  ~Transaction();

  // If one of its statements has failed, this rolls back and throws 25P02. Throws 25P01 if the
  // transaction has already ended.
  void commit();
  // Does nothing if it has already ended, as it has once its connection has closed.
  void rollback();

 private:
  friend class Connection;
  struct Impl;
  explicit Transaction(std::unique_ptr<Impl> impl);
  std::unique_ptr<Impl> impl_;
};

// Loads many rows faster than INSERT does. It collects them, on disk if they are many, and finish()
// writes them as one statement. Rows that it holds when it is destroyed are dropped.
class Appender {
 public:
  Appender(Appender&&) noexcept;
  Appender& operator=(Appender&&) noexcept;
  ~Appender();

  // One value for each column, under the rules for a Statement's arguments. A row that throws is
  // left out, and the others stay.
  void add(std::span<const Value> row);
  void add(const Argument auto&... row) { add(std::array<Value, sizeof...(row)>{Value(row)...}); }

  // Writes all the rows, or none if one breaks a constraint, and returns their number. Either way
  // the appender is then empty, and can be filled again.
  std::uint64_t finish();

 private:
  friend class Connection;
  struct Impl;
  explicit Appender(std::unique_ptr<Impl> impl);
  std::unique_ptr<Impl> impl_;
};

// Outside a transaction, each call commits by itself. Within one, a statement that throws fails the
// transaction, as in PostgreSQL: all else throws 25P02 until it rolls back.
class Connection {
 public:
  Connection(Connection&&) noexcept;
  Connection& operator=(Connection&&) noexcept;
  // Closes it.
  ~Connection();

  // As Statement's methods. Without arguments, execute() takes any number of statements, runs them
  // in one transaction, and returns the count of the last.
  std::uint64_t execute(std::string_view sql, std::span<const Value> arguments);
  std::uint64_t execute(std::string_view sql, const Argument auto&... arguments) {
    return execute(sql, std::array<Value, sizeof...(arguments)>{Value(arguments)...});
  }

  Rows query(std::string_view sql, std::span<const Value> arguments);
  Rows query(std::string_view sql, const Argument auto&... arguments) {
    return query(sql, std::array<Value, sizeof...(arguments)>{Value(arguments)...});
  }

  [[nodiscard]] Statement prepare(std::string_view sql);

  // Throws 25001 within a transaction.
  [[nodiscard]] Transaction begin();

  // `table` is written as in SQL, so it may be qualified or quoted. `columns` are exact names; none
  // means all that are not generated. The others take their defaults.
  [[nodiscard]] Appender append(std::string_view table,
                                const std::vector<std::string>& columns = {});

  // Makes the running statement, if there is one, throw 57014. It does not wait its turn.
  void cancel() noexcept;
  // Stops the running statement and rolls back. From then on, the connection and its objects throw
  // 08003.
  void close() noexcept;

 private:
  friend class Database;
  struct Impl;
  explicit Connection(std::unique_ptr<Impl> impl);
  std::unique_ptr<Impl> impl_;
};

}  // namespace sapwood
