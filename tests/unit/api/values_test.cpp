#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "api/api_fixture.h"

namespace sapwood {
namespace {

TEST_F(ApiTest, ValuesComeBackAsTheyWent) {
  const Blob bytes{std::byte{0}, std::byte{0xFF}};
  Rows rows = connection.query(
      "SELECT $1::bool, $2::bigint, $3::float8, $4::text, $5::bytea, $6::int, $7::numeric AS big, "
      "$8::date + 1, $9::int[], $10::varchar(3), 't'::regclass",
      true, INT64_MIN, 0.1, "żółw", bytes, std::optional<int>(), UINT64_MAX, "2024-02-28", "{1,2}",
      "");
  ASSERT_TRUE(rows.next());
  EXPECT_TRUE(rows.get<bool>(0));
  EXPECT_EQ(rows.get<std::int64_t>(1), INT64_MIN);
  EXPECT_EQ(rows.get<double>(2), 0.1);
  EXPECT_EQ(rows.get<std::string>(3), "żółw");
  EXPECT_EQ(rows.get<Blob>(4), bytes);
  EXPECT_EQ(rows.get<std::optional<int>>(5), std::nullopt);
  EXPECT_EQ(rows.get<std::uint64_t>("big"), UINT64_MAX);
  EXPECT_EQ(rows.get<std::string>(7), "2024-02-29");
  EXPECT_EQ(rows.get<std::string>(8), "{1,2}");
  EXPECT_EQ(rows.get<std::optional<std::string>>(9), "");
  EXPECT_EQ(rows.get<std::string>(10), "t");
  EXPECT_EQ(rows.column_count(), 11U);
  EXPECT_EQ(rows.column_name(6), "big");
  EXPECT_EQ(rows.column_type(9), "character varying(3)");
  EXPECT_FALSE(rows.next());
}

TEST_F(ApiTest, NumbersConvertWhereTheyFit) {
  EXPECT_EQ(single<std::string>(connection, "SELECT $1::numeric", 0.1), "0.1");
  EXPECT_EQ(single<double>(connection, "SELECT $1::real", 3), 3.0);
  EXPECT_TRUE(std::isnan(single<double>(connection, "SELECT $1::numeric", -std::nan(""))));
  EXPECT_EQ(single<int>(connection, "SELECT -100.00"), -100);
  EXPECT_EQ(single<int>(connection, "SELECT 0::numeric"), 0);
  EXPECT_EQ(single<double>(connection, "SELECT 1.50"), 1.5);
  EXPECT_EQ(single<int>(connection, "SELECT $1::int", Value::decimal("12.00")), 12);

  EXPECT_SQLSTATE("22003", connection.execute("SELECT $1::smallint", 32768));
  EXPECT_SQLSTATE("22003", connection.execute("SELECT $1::bigint", UINT64_MAX));
  EXPECT_SQLSTATE("22003", connection.execute("SELECT $1::real", 1e300));
  EXPECT_SQLSTATE("22003", single<int>(connection, "SELECT 1.5"));
  EXPECT_SQLSTATE("22003", single<std::int8_t>(connection, "SELECT 128"));
  EXPECT_SQLSTATE("22003", single<unsigned>(connection, "SELECT -1"));
}

TEST_F(ApiTest, AWrongArgumentIsAnError) {
  Statement insert = connection.prepare("INSERT INTO t VALUES ($1, $2)");
  EXPECT_EQ(insert.parameter_count(), 2U);
  EXPECT_SQLSTATE("07001", insert.execute(1));
  EXPECT_SQLSTATE("42804", insert.execute(1.5, "a"));
  EXPECT_SQLSTATE("42804", insert.execute(true, "a"));
  EXPECT_SQLSTATE("42804", insert.execute(1, 2));
  EXPECT_SQLSTATE("42804", insert.execute(1, UINT64_MAX));
  EXPECT_SQLSTATE("42804", insert.execute(1, Blob()));
  EXPECT_SQLSTATE("22P02", insert.execute("one", "a"));
  EXPECT_SQLSTATE("22021", insert.execute(1, "\xFF"));
  EXPECT_SQLSTATE("22021", connection.execute("SELECT '\xFF'"));
  EXPECT_EQ(insert.execute(std::vector<Value>{1, static_cast<const char*>(nullptr)}), 1U);
}

TEST_F(ApiTest, AWrongReadIsAnError) {
  Rows rows = connection.query("SELECT 1 AS a, 'x' AS a, NULL::int");
  EXPECT_SQLSTATE("24000", rows.value(0));
  ASSERT_TRUE(rows.next());
  EXPECT_SQLSTATE("42804", rows.get<std::string>(0));
  EXPECT_SQLSTATE("42804", rows.get<bool>(0));
  EXPECT_SQLSTATE("42804", rows.get<int>(1));
  EXPECT_SQLSTATE("22004", rows.get<int>(2));
  EXPECT_SQLSTATE("42703", rows.value(3));
  EXPECT_SQLSTATE("42703", rows.value("b"));
  EXPECT_SQLSTATE("42702", rows.value("a"));
  EXPECT_FALSE(rows.next());
  EXPECT_FALSE(rows.next());
  EXPECT_SQLSTATE("24000", rows.value(0));
}

TEST_F(ApiTest, AnErrorNamesItsConstraint) {
  try {
    connection.execute("INSERT INTO t VALUES (1), (1)");
    FAIL();
  } catch (const Error& error) {
    EXPECT_EQ(error.sqlstate(), "23505");
    EXPECT_EQ(error.constraint(), "t_pkey");
    EXPECT_EQ(error.detail(), "Key (id)=(1) already exists.");
  }
}

}  // namespace
}  // namespace sapwood
