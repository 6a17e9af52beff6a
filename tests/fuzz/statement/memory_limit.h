// Makes large allocations fail, as they would on a small machine, so that a statement which asks
// for a gigabyte tests the way out of std::bad_alloc and not libFuzzer's own limit.
#pragma once

namespace sw::test {

// Applies to this thread, for as long as it lasts. They nest.
class MemoryLimit {
 public:
  enum State { kLifted, kImposed };

  explicit MemoryLimit(State state);
  MemoryLimit(const MemoryLimit&) = delete;
  MemoryLimit& operator=(const MemoryLimit&) = delete;
  ~MemoryLimit();

 private:
  State outer_state_;
};

}  // namespace sw::test
