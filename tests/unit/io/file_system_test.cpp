#include "io/file_system.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <set>

#include <gmock/gmock.h>

#include "io/durability.h"
#include "io/file_format.h"
#include "support/simulated_file_system.h"
#include "support/sql_state_of.h"

namespace sw {
namespace {

using test::SimulatedFileSystem;
using test::sql_state_of;

// The simulation is worth something only if it behaves as the real thing does.
class FileSystemContract : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    ASSERT_NE(::mkdtemp(root.data()), nullptr);
    files.create_directory(root);
  }
  void TearDown() override { std::filesystem::remove_all(root); }

  SimulatedFileSystem simulated;
  FileSystem& files = GetParam() == "posix" ? posix_file_system() : simulated;
  std::string root = testing::TempDir() + "sapwood_io_XXXXXX";
};

INSTANTIATE_TEST_SUITE_P(, FileSystemContract, testing::Values("posix", "simulated"),
                         [](const auto& instance) { return instance.param; });

TEST_P(FileSystemContract, HolesReadAsZerosAndReadsStopAtTheEnd) {
  const auto file = files.open(root + "/a", OpenMode::kCreate);
  file->write(2, "xy");
  file->reserve(0, 8192);
  EXPECT_EQ(read_file(files, root + "/a"), std::string("\0\0xy", 4));

  std::array<char, 3> first{};
  std::array<char, 3> second{};
  const std::array buffers{first.data(), second.data()};
  EXPECT_EQ(file->read_scattered(0, buffers, 3), 4U);
  EXPECT_EQ(first[2], 'x');
  EXPECT_EQ(second[0], 'y');

  file->truncate(3);
  EXPECT_EQ(file->size(), 3U);
  EXPECT_EQ(files.open(root + "/a", OpenMode::kCreate)->size(), 0U);
}

TEST_P(FileSystemContract, NamesComeAndGo) {
  files.create_directory(root + "/x/y");
  replace_file(files, root, "a", "one");
  files.rename(root + "/a", root + "/b");
  const auto temporary = files.open_temporary(root);
  EXPECT_THAT(files.list(root), testing::UnorderedElementsAre("b", "x"));

  files.remove(root + "/b");
  EXPECT_FALSE(files.exists(root + "/b"));
  EXPECT_EQ(sql_state_of([&] { files.open(root + "/b", OpenMode::kExisting); }), "58P01");
}

TEST_P(FileSystemContract, LockAdmitsOneHolder) {
  auto lock = files.try_lock(root + "/lock");
  ASSERT_NE(lock, nullptr);
  EXPECT_EQ(files.try_lock(root + "/lock"), nullptr);
  lock.reset();
  EXPECT_NE(files.try_lock(root + "/lock"), nullptr);
}

TEST(SimulatedCrash, UnsyncedWriteIsKeptLostOrTorn) {
  std::set<std::size_t> new_bytes_seen;
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    SimulatedFileSystem files;
    replace_file(files, "", "a", std::string(1024, 'o'));
    files.open("/a", OpenMode::kExisting)->write(0, std::string(1024, 'n'));
    files.crash(seed);
    new_bytes_seen.insert(std::ranges::count(read_file(files, "/a"), 'n'));
  }
  EXPECT_THAT(new_bytes_seen, testing::ElementsAre(0, 512, 1024));
}

TEST(SimulatedCrash, UnsyncedNameMayBeLost) {
  std::set<bool> outcomes;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    SimulatedFileSystem files;
    files.open("/a", OpenMode::kCreate)->sync();
    files.crash(seed);
    outcomes.insert(files.exists("/a"));
  }
  EXPECT_EQ(outcomes.size(), 2U);
}

TEST(ReplaceFile, LeavesOldOrNewContentsWhereverPowerFails) {
  std::set<std::string> outcomes;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    SimulatedFileSystem files;
    replace_file(files, "", "a", "old");
    files.cut_power_after(seed % 6);
    replace_file(files, "", "a", "new");
    files.crash(seed);
    outcomes.insert(read_file(files, "/a"));
  }
  EXPECT_THAT(outcomes, testing::ElementsAre("new", "old"));
}

TEST(FileFormat, TellsAnotherVersionFromAnotherKind) {
  std::string header;
  ByteWriter out(header);
  FileFormat{"SAPW-ONE", 2}.write(out);
  const auto verify_as = [&](FileFormat format) {
    ByteReader in(header);
    return sql_state_of([&] { format.verify(in, "file"); });
  };
  EXPECT_EQ(verify_as({"SAPW-ONE", 2}), "no error");
  EXPECT_EQ(verify_as({"SAPW-ONE", 1}), "0A000");
  EXPECT_EQ(verify_as({"SAPW-TWO", 2}), "XX001");
}

}  // namespace
}  // namespace sw
