#include "index/tree/slot_search.h"

#include <algorithm>
#include <optional>
#include <random>
#include <vector>

#include <gtest/gtest.h>

namespace sw::test {
namespace {

using Heads = std::vector<std::uint64_t>;

// Checks the search for `wanted` against the library's, and returns how many slots it read.
int probes_to_find(const Heads& heads, std::uint64_t wanted,
                   std::optional<std::size_t> likely_slot = {}) {
  int probes = 0;
  const std::size_t found =
      tree::search_slots(heads.size(), wanted, likely_slot, [&](std::size_t slot) {
        ++probes;
        return tree::Probe{heads.at(slot), heads.at(slot) < wanted};
      });
  EXPECT_EQ(found, std::ranges::lower_bound(heads, wanted) - heads.begin());
  return probes;
}

TEST(SlotSearch, EvenKeysTakeAFewProbes) {
  Heads heads;
  for (std::uint64_t i = 0; i < 1000; ++i) heads.push_back((i + 7) << 48);
  for (const std::uint64_t head : heads) EXPECT_LE(probes_to_find(heads, head), 5);
}

TEST(SlotSearch, AChangeOfSlopeCostsAProbeOrTwo) {
  Heads heads{0};
  for (std::uint64_t i = 0; i < 1000; ++i) heads.push_back((std::uint64_t{1} << 60) + (i << 32));
  for (const std::uint64_t head : heads) EXPECT_LE(probes_to_find(heads, head), 7);
}

TEST(SlotSearch, SkewedAndRepeatedKeysTakeLittleMoreThanHalving) {
  std::mt19937_64 random(1);
  for (const std::size_t count : {0, 1, 2, 3, 100, 1024}) {
    Heads heads(count);
    std::ranges::generate(heads, [&] { return random() >> random() % 64; });
    std::ranges::sort(heads);
    for (const std::uint64_t head : heads) {
      EXPECT_LE(probes_to_find(heads, head), 17);
      EXPECT_LE(probes_to_find(heads, head + 1), 17);
    }
    probes_to_find(heads, 0);
    probes_to_find(heads, UINT64_MAX);
  }
}

TEST(SlotSearch, AnyLikelySlotLeadsToTheAnswer) {
  std::mt19937_64 random(3);
  for (const std::size_t count : {0, 1, 2, 9, 100}) {
    Heads heads(count);
    std::ranges::generate(heads, [&] { return random() >> random() % 64; });
    std::ranges::sort(heads);
    for (std::size_t likely_slot = 0; likely_slot <= count + 1; ++likely_slot) {
      for (const std::uint64_t head : heads)
        EXPECT_LE(probes_to_find(heads, head, likely_slot), 14);
      probes_to_find(heads, 0, likely_slot);
      probes_to_find(heads, UINT64_MAX, likely_slot);
    }
  }
}

TEST(SlotSearch, ANodeThatIsChangingGivesSomeSlot) {
  constexpr std::size_t kCount = 500;
  std::mt19937_64 random(2);
  for (int round = 0; round < 2000; ++round) {
    const std::uint64_t wanted = random();
    const auto read_garbage = [&](std::size_t slot) {
      EXPECT_LT(slot, kCount);
      const std::uint64_t head = random();
      return tree::Probe{head, head < wanted};
    };
    EXPECT_LE(tree::search_slots(kCount, wanted, std::nullopt, read_garbage), kCount);
    EXPECT_LE(tree::search_slots(kCount, wanted, random() % 600, read_garbage), kCount);
  }
}

}  // namespace
}  // namespace sw::test
