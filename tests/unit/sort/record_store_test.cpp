#include "sort/record_store.h"

#include <random>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "base/byte_units.h"
#include "support/simulated_file_system.h"

namespace sw {
namespace {

TEST(RecordStore, KeepsWhatPrecedesACutWhereverThatIsHeld) {
  test::SimulatedFileSystem files;
  const TempSpace temp(files, "/");
  RecordStore store(temp, 64 * kKiB);
  std::vector<std::string> expected;
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    for (std::size_t count = random() % (round % 10 == 0 ? 2000 : 20); count > 0; --count) {
      store.add(expected.emplace_back(random() % 100, static_cast<char>(random())));
    }
    const std::size_t most_cut = round % 30 == 0 ? expected.size() : expected.size() / 100;
    expected.resize(expected.size() - random() % (most_cut + 1));
    store.truncate(expected.size());

    ASSERT_EQ(store.size(), expected.size());
    RecordStore::Reader reader;
    for (std::size_t i = 0; i < expected.size(); ++i) ASSERT_EQ(reader.at(store, i), expected[i]);
  }
}

}  // namespace
}  // namespace sw
