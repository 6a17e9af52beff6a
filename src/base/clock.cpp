#include "base/clock.h"

#include <ctime>

namespace sw {
namespace {

std::int64_t read_clock_us(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return now.tv_sec * 1'000'000 + now.tv_nsec / 1000;
}

}  // namespace

std::int64_t monotonic_us() { return read_clock_us(CLOCK_MONOTONIC); }
std::int64_t coarse_wall_clock_us() { return read_clock_us(CLOCK_REALTIME_COARSE); }
std::int64_t wall_clock_us() { return read_clock_us(CLOCK_REALTIME); }

}  // namespace sw
