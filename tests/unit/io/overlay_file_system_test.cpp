#include "io/overlay_file_system.h"

#include <random>

#include <gmock/gmock.h>

#include "io/durability.h"
#include "support/simulated_file_system.h"

namespace sw::test {
namespace {

TEST(Overlay, AFileReadsAsItWasWrittenAndItsOriginalStays) {
  const std::string original(3 * kBlockBytes + 100, 'o');
  SimulatedFileSystem base;
  base.create_directory("d");
  replace_file(base, "d", "file", original);
  OverlayFileSystem overlay(base, "d");

  std::mt19937 random(1);
  std::string expected = original;
  for (int step = 0; step < 300; ++step) {
    const std::unique_ptr<File> file = overlay.open("d/file", OpenMode::kExisting);
    const std::size_t offset = random() % (5 * kBlockBytes);
    if (step % 5 == 4) {
      file->truncate(offset);
      expected.resize(offset);
    } else {
      const std::string bytes(1 + random() % 5000, static_cast<char>('a' + step % 14));
      file->write(offset, bytes);
      expected.resize(std::max(expected.size(), offset + bytes.size()));
      expected.replace(offset, bytes.size(), bytes);
    }
    ASSERT_TRUE(read_file(overlay, "d/file") == expected) << "step " << step;
  }
  EXPECT_EQ(read_file(base, "d/file"), original);
}

TEST(Overlay, NamesChangeOnlyInTheView) {
  SimulatedFileSystem base;
  base.create_directory("d");
  for (const char* name : {"kept", "removed", "replaced"}) replace_file(base, "d", name, "old");
  OverlayFileSystem overlay(base, "d");
  overlay.remove("d/removed");
  replace_file(overlay, "d", "replaced", "new");
  replace_file(overlay, "d", "added", "new");

  EXPECT_THAT(overlay.list("d"), testing::ElementsAre("added", "kept", "replaced"));
  EXPECT_FALSE(overlay.exists("d/removed"));
  EXPECT_EQ(read_file(overlay, "d/replaced"), "new");
  EXPECT_THAT(base.list("d"), testing::ElementsAre("kept", "removed", "replaced"));
  EXPECT_EQ(read_file(base, "d/replaced"), "old");
}

}  // namespace
}  // namespace sw::test
