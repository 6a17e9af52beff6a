#include "support/allocator/allocation_fault.h"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdlib>
#include <new>

namespace sw::test {
namespace {

constinit std::atomic<std::int64_t> allocations_to_pass{0};
constinit std::atomic<std::int64_t> allocations_to_fail{0};
constinit std::atomic<bool> has_failed_allocation{false};

void* try_allocate(std::size_t size, std::size_t alignment = alignof(std::max_align_t)) {
  if (allocations_to_fail > 0 && allocations_to_pass-- <= 0 && allocations_to_fail-- > 0) {
    has_failed_allocation = true;
    return nullptr;
  }
  void* memory = nullptr;
  alignment = std::max(alignment, sizeof(void*));
  return ::posix_memalign(&memory, alignment, std::max<std::size_t>(size, 1)) == 0 ? memory
                                                                                   : nullptr;
}

void* or_throw(void* memory) {
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

// Out of line, or GCC takes it for a mismatch with operator new.
[[gnu::noinline]] void deallocate(void* memory) { std::free(memory); }

}  // namespace

AllocationFault::AllocationFault(std::int64_t passing, std::int64_t failing) {
  has_failed_allocation = false;
  allocations_to_pass = passing;
  allocations_to_fail = failing;
}

AllocationFault::~AllocationFault() { allocations_to_fail = 0; }

bool AllocationFault::has_struck() { return has_failed_allocation; }

}  // namespace sw::test

// The forms for arrays call these.
void* operator new(std::size_t size) { return sw::test::or_throw(sw::test::try_allocate(size)); }
void* operator new(std::size_t size, std::align_val_t alignment) {
  return sw::test::or_throw(sw::test::try_allocate(size, static_cast<std::size_t>(alignment)));
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return sw::test::try_allocate(size);
}
void operator delete(void* memory) noexcept { sw::test::deallocate(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { sw::test::deallocate(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
  sw::test::deallocate(memory);
}
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  sw::test::deallocate(memory);
}
