// Failures that come from the machine and not from a statement.
#include <cstdint>
#include <filesystem>
#include <string>

#include <unistd.h>

#include "api_fixture.h"
#include "support/allocator/allocation_fault.h"

namespace sapwood {
namespace {

std::string sqlstate_without_memory(const auto& work) {
  const sw::test::AllocationFault fault(0, INT32_MAX);
  // A SQLSTATE fits within its string.
  return sqlstate_of(work);
}

TEST_F(ApiTest, WithoutMemoryEveryCallThrowsThePublicError) {
  Statement select = connection.prepare("SELECT count(*) FROM t");
  EXPECT_EQ(sqlstate_without_memory([&] { (void)database.connect(); }), "53200");
  EXPECT_EQ(sqlstate_without_memory([&] { (void)database.folder(); }), "53200");
  EXPECT_EQ(sqlstate_without_memory([&] { (void)connection.prepare("SELECT 1"); }), "53200");
  EXPECT_EQ(sqlstate_without_memory([&] { (void)connection.begin(); }), "53200");
  EXPECT_EQ(sqlstate_without_memory([&] { (void)connection.append("t"); }), "53200");
  EXPECT_EQ(sqlstate_without_memory([&] { (void)select.query(); }), "53200");
  EXPECT_EQ(sqlstate_without_memory([&] { connection.execute("INSERT INTO t VALUES (1)"); }),
            "53200");

  connection.execute("INSERT INTO t VALUES (1)");
  EXPECT_EQ(committed_rows(), 1);
}

TEST_F(ApiTest, AnotherUsersFolderIsRefused) {
  if (geteuid() != 0) GTEST_SKIP() << "only root can give a folder away";
  const std::filesystem::path theirs = database.folder() / "theirs";
  std::filesystem::create_directory(theirs);
  ASSERT_EQ(chown(theirs.c_str(), 54321, 54321), 0);
  EXPECT_SQLSTATE("42501", const Database opened(theirs));
  EXPECT_FALSE(std::filesystem::exists(theirs / "lock"));
}

}  // namespace
}  // namespace sapwood
