#include "base/thread_spare.h"

#include <memory>
#include <string>
#include <thread>

#include <gtest/gtest.h>

namespace sw::test {
namespace {

TEST(ThreadSpare, ANestedBorrowerGetsItsOwnAndALaterOneTheSame) {
  {
    const ThreadSpare<std::string> outer;
    *outer = "outer";
    const ThreadSpare<std::string> nested;
    EXPECT_EQ(*nested, "");
  }
  EXPECT_EQ(*ThreadSpare<std::string>(), "outer");
}

TEST(ThreadSpare, GoesWithItsThread) {
  const auto token = std::make_shared<int>();
  std::thread([&] {
    *ThreadSpare<std::shared_ptr<int>>() = token;
    EXPECT_EQ(token.use_count(), 2);
  }).join();
  EXPECT_EQ(token.use_count(), 1);
}

}  // namespace
}  // namespace sw::test
