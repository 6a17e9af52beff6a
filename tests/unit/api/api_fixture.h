// A temporary database with one connection.
#pragma once

#include <string>
#include <string_view>

#include <gtest/gtest.h>
#include <sapwood/sapwood.h>

// Expects the code to throw a sapwood::Error with this SQLSTATE.
#define EXPECT_SQLSTATE(state, ...) EXPECT_EQ(sapwood::sqlstate_of([&] { __VA_ARGS__; }), state)

namespace sapwood {

std::string sqlstate_of(const auto& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.sqlstate();
  }
  return "no error";
}

template <typename T>
T single(Connection& connection, std::string_view sql, const auto&... arguments) {
  Rows rows = connection.query(sql, arguments...);
  EXPECT_TRUE(rows.next());
  return rows.get<T>(0);
}

class ApiTest : public testing::Test {
 protected:
  ApiTest() { connection.execute("CREATE TABLE t (id int PRIMARY KEY, name text)"); }

  // As another connection sees it.
  int committed_rows() {
    Connection other = database.connect();
    return single<int>(other, "SELECT count(*) FROM t");
  }

  Database database = Database::temporary({{"shared_buffers", "8MB"}});
  Connection connection = database.connect();
};

}  // namespace sapwood
