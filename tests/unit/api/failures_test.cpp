// Failures that come from the machine and not from a statement.
#include <cstdlib>
#include <filesystem>
#include <new>
#include <string>

#include <unistd.h>

#include "api_fixture.h"

namespace {

thread_local bool is_out_of_memory = false;

}  // namespace

// These go together, since a sanitizer would otherwise pair its own with them.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return is_out_of_memory ? nullptr : std::malloc(size == 0 ? 1 : size);
}
void* operator new(std::size_t size) {
  void* memory = operator new(size, std::nothrow);
  return memory != nullptr ? memory : throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }

namespace sapwood {
namespace {

std::string sqlstate_without_memory(const auto& work) {
  is_out_of_memory = true;
  // A SQLSTATE fits within its string.
  std::string state = sqlstate_of(work);
  is_out_of_memory = false;
  return state;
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
