// The real file system, short of descriptors and on a disk that lacks features or fails.
#include "io/descriptor_cache.h"

#include <cerrno>
#include <filesystem>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "io/durability.h"
#include "io/file_system.h"
#include "support/sql_state_of.h"

namespace {

// What the next fdatasync() and every fallocate() of this program fail with, unless it is zero.
int next_sync_error = 0;
int allocation_error = 0;
int syncs_made = 0;

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): those of libc are reserved.
extern "C" int fdatasync(int descriptor) {
  ++syncs_made;
  errno = std::exchange(next_sync_error, 0);
  return errno != 0 ? -1 : static_cast<int>(::syscall(SYS_fdatasync, descriptor));
}

extern "C" int fallocate(int descriptor, int mode, off_t offset, off_t size) {
  errno = allocation_error;
  return errno != 0 ? -1
                    : static_cast<int>(::syscall(SYS_fallocate, descriptor, mode, offset, size));
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace sw::test {
namespace {

class FewDescriptors : public testing::Test {
 protected:
  static constexpr rlim_t kLimit = 64;

  void SetUp() override {
    ASSERT_NE(::mkdtemp(root.data()), nullptr);
    ::getrlimit(RLIMIT_NOFILE, &usual_limit);
    const rlimit low{kLimit, usual_limit.rlim_max};
    ASSERT_EQ(::setrlimit(RLIMIT_NOFILE, &low), 0);
  }

  void TearDown() override {
    give_back();
    allocation_error = 0;
    ::setrlimit(RLIMIT_NOFILE, &usual_limit);
    std::filesystem::remove_all(root);
  }

  std::unique_ptr<File> create(const std::string& name) {
    return files.open(root + "/" + name, OpenMode::kCreate);
  }

  // Opens so many files that all earlier ones lose their descriptors.
  void crowd_out() {
    std::vector<std::unique_ptr<File>> crowd(kLimit);
    for (std::unique_ptr<File>& file : crowd) file = create("crowd");
  }

  // As a host program might. Returns how many it has.
  std::size_t take_all_descriptors() {
    for (int descriptor = 0; (descriptor = open_placeholder()) >= 0;) taken.push_back(descriptor);
    return taken.size();
  }

  void give_back() {
    for (const int descriptor : std::exchange(taken, {})) ::close(descriptor);
  }

  static std::string contents_of(File& file) {
    std::string contents(file.size(), '\0');
    contents.resize(file.read(0, contents));
    return contents;
  }

  FileSystem& files = posix_file_system();
  std::string root = testing::TempDir() + "sapwood_descriptors_XXXXXX";
  rlimit usual_limit{};
  std::vector<int> taken;
};

TEST_F(FewDescriptors, AnyNumberOfFilesLeavesMostOfThemFree) {
  std::vector<std::unique_ptr<File>> open;
  for (std::size_t i = 0; i < 2 * kLimit; ++i) {
    open.push_back(i % 2 == 0 ? create(std::to_string(i)) : files.open_temporary(root));
    open.back()->write(0, std::to_string(i));
  }
  for (std::size_t i = 0; i < open.size(); ++i) EXPECT_EQ(contents_of(*open[i]), std::to_string(i));
  EXPECT_GE(take_all_descriptors(), descriptors_for_clients());
  give_back();
  open.clear();
  EXPECT_EQ(files.list(root).size(), kLimit);
}

TEST_F(FewDescriptors, FilesWorkWhileTheHostTakesEveryFreeOne) {
  const std::unique_ptr<File> lock = files.try_lock(root + "/lock");
  std::vector<std::unique_ptr<File>> spills;
  for (int round = 0; round < 20; ++round) {
    take_all_descriptors();
    replace_file(files, root, "control", std::to_string(round));
    take_all_descriptors();
    spills.push_back(files.open_temporary(root));
    spills.back()->write(0, "spilled");
    EXPECT_EQ(read_file(files, root + "/control"), std::to_string(round));
    EXPECT_THAT(files.list(root), testing::Contains("control"));
  }
  for (const std::unique_ptr<File>& spill : spills) EXPECT_EQ(contents_of(*spill), "spilled");
  EXPECT_EQ(files.try_lock(root + "/lock"), nullptr);
}

TEST_F(FewDescriptors, NoneIsKeptOnceAllFilesAreClosed) {
  const std::size_t free_before = take_all_descriptors();
  EXPECT_EQ(sql_state_of([&] { create("a"); }), "53000");
  give_back();
  crowd_out();
  EXPECT_EQ(take_all_descriptors(), free_before);
}

TEST_F(FewDescriptors, AChangedFileIsSyncedBeforeItLosesItsOwn) {
  const std::unique_ptr<File> file = create("a");
  file->write(0, "changed");
  const int syncs_before = syncs_made;
  crowd_out();
  EXPECT_EQ(syncs_made, syncs_before + 1);
}

TEST_F(FewDescriptors, AFailureOfThatSyncIsNotLost) {
  const std::unique_ptr<File> file = create("a");
  file->write(0, "changed");
  next_sync_error = EIO;
  crowd_out();
  EXPECT_EQ(next_sync_error, 0);
  EXPECT_EQ(sql_state_of([&] { file->sync(); }), "58030");
}

TEST_F(FewDescriptors, ARemovedFileSeemsEmptyAndDoesNotComeBack) {
  const std::unique_ptr<File> file = create("a");
  file->write(0, "changed");
  files.remove(root + "/a");
  crowd_out();
  EXPECT_EQ(contents_of(*file), "");
  file->truncate(0);
  file->sync();
  EXPECT_EQ(sql_state_of([&] { file->write(0, "more"); }), "58P01");
  EXPECT_FALSE(files.exists(root + "/a"));
}

TEST_F(FewDescriptors, WithoutFallocateSpaceIsTakenByWritingIt) {
  allocation_error = EOPNOTSUPP;
  const std::unique_ptr<File> file = create("a");
  file->write(0, "kept");
  file->reserve(0, 100'000);
  EXPECT_EQ(contents_of(*file), "kept" + std::string(100'000 - 4, '\0'));

  // Every write to this device finds it full.
  const std::unique_ptr<File> full = files.open("/dev/full", OpenMode::kExisting);
  EXPECT_EQ(sql_state_of([&] { full->reserve(0, 100'000); }), "53100");
}

}  // namespace
}  // namespace sw::test
