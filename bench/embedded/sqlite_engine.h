// SQLite, behind the interface that the workloads use: in WAL mode, syncing at every commit, with
// as much cache and as many sorting threads as Sapwood has.
#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

#include <sqlite3.h>

namespace bench {

class SqliteStatement {
 public:
  SqliteStatement(sqlite3* connection, const std::string& sql) : connection_(connection) {
    sqlite3_stmt* statement = nullptr;
    if (sqlite3_prepare_v2(connection, sql.c_str(), -1, &statement, nullptr) != SQLITE_OK) fail();
    statement_.reset(statement);
  }

  void execute(const auto&... arguments) { read(arguments...); }

  std::int64_t read(const auto&... arguments) {
    [[maybe_unused]] int position = 0;
    (bind(++position, arguments), ...);
    std::int64_t sum = 0;
    int status = SQLITE_OK;
    while ((status = sqlite3_step(statement_.get())) == SQLITE_ROW) {
      sum += sqlite3_column_int64(statement_.get(), 0);
      if (sqlite3_column_text(statement_.get(), 1) != nullptr) {
        sum += sqlite3_column_bytes(statement_.get(), 1);
      }
    }
    if (status != SQLITE_DONE) fail();
    sqlite3_reset(statement_.get());
    return sum;
  }

 private:
  void bind(int position, std::int64_t number) {
    sqlite3_bind_int64(statement_.get(), position, number);
  }
  void bind(int position, std::string_view text) {
    sqlite3_bind_text(statement_.get(), position, text.data(), static_cast<int>(text.size()),
                      SQLITE_STATIC);
  }
  [[noreturn]] void fail() const { throw std::runtime_error(sqlite3_errmsg(connection_)); }

  sqlite3* connection_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_{nullptr, sqlite3_finalize};
};

class SqliteConnection {
 public:
  explicit SqliteConnection(const std::string& path) {
    sqlite3* connection = nullptr;
    const int status = sqlite3_open(path.c_str(), &connection);
    connection_.reset(connection);
    if (status != SQLITE_OK) throw std::runtime_error(sqlite3_errstr(status));
  }

  SqliteStatement prepare(const std::string& sql) { return {connection_.get(), sql}; }
  void execute(const std::string& sql) { prepare(sql).execute(); }

 private:
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_{nullptr, sqlite3_close};
};

class SqliteEngine {
 public:
  // This makes the key the row id, which is SQLite's fastest layout.
  static constexpr const char* kKeyType = "integer";

  using Connection = SqliteConnection;

  SqliteEngine(const std::string& folder, int cache_mb)
      : path_(folder + "/sqlite.db"), cache_mb_(cache_mb) {}

  Connection connect() const {
    Connection connection(path_);
    connection.execute("PRAGMA busy_timeout = 600000");
    connection.execute("PRAGMA journal_mode = WAL");
    connection.execute("PRAGMA synchronous = FULL");
    connection.execute("PRAGMA cache_size = -" + std::to_string(cache_mb_ * 1024));
    connection.execute("PRAGMA threads = 2");
    return connection;
  }

  static void checkpoint(Connection& connection) { connection.execute("PRAGMA wal_checkpoint"); }

  static std::int64_t read(SqliteStatement& statement, const auto&... arguments) {
    return statement.read(arguments...);
  }

 private:
  std::string path_;
  int cache_mb_;
};

}  // namespace bench
