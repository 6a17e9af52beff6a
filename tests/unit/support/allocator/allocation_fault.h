// Replaces operator new for the whole program, so that a test can make chosen allocations fail.
#pragma once

#include <cstdint>

namespace sw::test {

// While it lives, `passing` allocations succeed, the next `failing` throw, and the rest succeed.
// It counts those of every thread.
class AllocationFault {
 public:
  AllocationFault(std::int64_t passing, std::int64_t failing);
  AllocationFault(const AllocationFault&) = delete;
  AllocationFault& operator=(const AllocationFault&) = delete;
  ~AllocationFault();

  // Whether the latest one made an allocation fail.
  static bool has_struck();
};

}  // namespace sw::test
