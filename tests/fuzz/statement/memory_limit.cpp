#include "statement/memory_limit.h"

#include <cstddef>
#include <cstdlib>
#include <new>
#include <utility>

#include <sanitizer/allocator_interface.h>

namespace sw::test {
namespace {

constexpr std::size_t kLargestAllocationBytes = std::size_t{4} << 20;
constexpr std::size_t kHeapBytes = std::size_t{512} << 20;
// Adding up the heap is slow. Smaller allocations cannot fill it within a statement's time.
constexpr std::size_t kSmallestCountedBytes = std::size_t{16} << 10;

thread_local MemoryLimit::State limit_of_thread = MemoryLimit::kLifted;

void* allocate_within_limit(std::size_t size) {
  if (limit_of_thread == MemoryLimit::kImposed && size >= kSmallestCountedBytes &&
      (size > kLargestAllocationBytes || __sanitizer_get_current_allocated_bytes() > kHeapBytes)) {
    return nullptr;
  }
  return std::malloc(size);
}

}  // namespace

MemoryLimit::MemoryLimit(State state) : outer_state_(std::exchange(limit_of_thread, state)) {}

MemoryLimit::~MemoryLimit() { limit_of_thread = outer_state_; }

}  // namespace sw::test

// ASan has its own version of each form, and reports memory that one of those frees for ours.

void* operator new(std::size_t size) {
  void* memory = sw::test::allocate_within_limit(size);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return sw::test::allocate_within_limit(size);
}
void* operator new[](std::size_t size) { return operator new(size); }
void* operator new[](std::size_t size, const std::nothrow_t& tag) noexcept {
  return operator new(size, tag);
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
void operator delete[](void* memory) noexcept { std::free(memory); }
void operator delete[](void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
