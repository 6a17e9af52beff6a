#include <mutex>
#include <shared_mutex>

#include <gtest/gtest.h>

#include "base/arena.h"
#include "base/bytes.h"
#include "base/interrupt.h"
#include "base/latch.h"
#include "base/parallel.h"
#include "support/sql_state_of.h"

namespace sw::test {
namespace {

TEST(Bytes, RoundTripsAndRejectsTruncation) {
  std::string buffer;
  ByteWriter out(buffer);
  out.varint(UINT64_MAX);
  out.fixed<std::int16_t>(-2);
  out.sized("oak");

  ByteReader in(buffer);
  EXPECT_EQ(in.varint(), UINT64_MAX);
  EXPECT_EQ(in.fixed<std::int16_t>(), -2);
  EXPECT_EQ(in.sized(), "oak");
  EXPECT_EQ(sql_state_of([&] { in.varint(); }), "XX001");
}

TEST(Arena, ResetGivesBackLargeBlocks) {
  Arena arena;
  const Bytes small = arena.copy("elm");
  arena.allocate(1 << 20);
  EXPECT_EQ(small, "elm");
  arena.reset();
  EXPECT_EQ(arena.reserved_bytes(), 0);
}

TEST(Latch, ExcludesWritersFromEachOtherAndFromReaders) {
  Latch latch;
  int first = 0;
  int second = 0;
  run_in_parallel(6, [&](std::size_t worker) {
    for (int round = 0; round < 20'000; ++round) {
      if (worker % 2 == 0) {
        const std::scoped_lock lock(latch);
        ++first;
        ++second;
      } else {
        const std::shared_lock lock(latch);
        ASSERT_EQ(first, second);
      }
    }
  });
  EXPECT_EQ(first, 60'000);
}

TEST(Interrupt, CancelEndsWithTheStatementButTerminationLasts) {
  Interrupt interrupt;
  interrupt.cancel();
  EXPECT_EQ(sql_state_of([&] { interrupt.park(); }), "57014");
  interrupt.begin_statement(0);
  EXPECT_EQ(sql_state_of([&] { interrupt.check(); }), "no error");
  interrupt.terminate();
  interrupt.begin_statement(0);
  EXPECT_EQ(sql_state_of([&] { interrupt.check(); }), "57P01");
}

}  // namespace
}  // namespace sw::test
