// The simulation knows nothing of alignment for direct writes, or of permissions.
#include <cstdlib>
#include <filesystem>

#include <gmock/gmock.h>

#include "base/scope_exit.h"
#include "storage/test_storage.h"

namespace sw::test {
namespace {

TEST(RealDisk, FolderIsPrivateAndRecovers) {
  constexpr PageNo kPages = 100;
  std::string root = testing::TempDir() + "sapwood_storage_XXXXXX";
  ASSERT_NE(::mkdtemp(root.data()), nullptr);
  const ScopeExit clean_up([&] { std::filesystem::remove_all(root); });
  const std::string directory = root + "/new/folder";
  const StorageSettings settings{.shared_buffers_bytes = 32 * kPageBytes,
                                 .max_wal_size_bytes = 256 * kKiB};
  RedoRegistry redo;
  redo.add<AddToCounter>();

  for (std::uint64_t run = 0; run < 3; ++run) {
    Storage storage(posix_file_system(), directory, settings, nullptr);
    storage.recover(redo);
    EXPECT_EQ(storage.crashed(), run == 1);
    storage.start();
    const auto file = storage.root_file();
    while (file->page_count() < kPages) storage.pool().extend(*file).release();
    for (PageNo page = 0; page < kPages; ++page) {
      WriteGuard guard = storage.pool().write(*file, page, Access::kScan);
      ASSERT_EQ(counter_of(guard.data()), run * 50);
      for (int i = 0; i < 50; ++i) log_and_apply(storage.pool(), guard, AddToCounter{1});
      storage.flush(guard.lsn());
    }
    if (run == 1) storage.shut_down();
  }
  EXPECT_EQ(std::filesystem::status(directory).permissions(), std::filesystem::perms::owner_all);
}

}  // namespace
}  // namespace sw::test
