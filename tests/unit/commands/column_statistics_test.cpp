#include "commands/maintenance/column_statistics.h"

#include <random>

#include <gtest/gtest.h>

#include "base/function_ref.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

constexpr int kSampled = 10'000;
constexpr double kTableRows = 1e6;

ColumnStatistics statistics_of(FunctionRef<std::int64_t(int)> value_at) {
  std::vector<SampledValue> sample(kSampled);
  for (int i = 0; i < kSampled; ++i) sample[i] = {Value::from_int(value_at(i)), 8};
  return compute_statistics(*int8_type(), sample, kTableRows);
}

TEST(ColumnStatistics, UniqueDescendingValues) {
  const ColumnStatistics statistics = statistics_of([](int i) { return -i; });

  EXPECT_EQ(statistics.distinct, -1);
  EXPECT_NEAR(statistics.correlation, -1, 1e-9);
  EXPECT_TRUE(statistics.common_values.empty());
  ASSERT_EQ(statistics.histogram.size(), 101U);
  EXPECT_EQ(statistics.histogram.front().get().as_int(), 1 - kSampled);
  EXPECT_EQ(statistics.histogram.back().get().as_int(), 0);
}

TEST(ColumnStatistics, EstimatesValuesThatTheSampleMissed) {
  std::mt19937 random(1);
  const ColumnStatistics statistics = statistics_of([&](int) { return random() % 20'000; });

  EXPECT_NEAR(statistics.distinct, 20'000, 2'000);
  EXPECT_NEAR(statistics.correlation, 0, 0.05);
}

TEST(ColumnStatistics, SetsASkewedValueApart) {
  const ColumnStatistics statistics = statistics_of([](int i) { return i % 4 == 0 ? -7 : i; });

  ASSERT_EQ(statistics.common_values.size(), 1U);
  EXPECT_EQ(statistics.common_values[0].value.get().as_int(), -7);
  EXPECT_EQ(statistics.common_values[0].fraction, 0.25);
  EXPECT_EQ(statistics.histogram.front().get().as_int(), 1);
}

}  // namespace
}  // namespace sw
