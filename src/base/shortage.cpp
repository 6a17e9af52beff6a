#include "base/shortage.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <new>
#include <thread>

#include <sys/mman.h>

#include "base/sql_error.h"

namespace sw {
namespace {

// Never touched, so it counts against the process's limits and takes no physical memory. It is
// mapped, because the allocator might keep a freed block for the thread that had allocated it.
constexpr std::size_t kMemoryReserveBytes = std::size_t{8} << 20;
constinit std::atomic<void*> memory_reserve{nullptr};

constexpr int kLongestShortagePauseMs = 100;

}  // namespace

bool is_shortage(const std::exception& error) noexcept {
  if (const auto* known = dynamic_cast<const SqlError*>(&error)) {
    return known->state() == SqlState::kOutOfMemory ||
           known->state() == SqlState::kInsufficientResources;
  }
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
}

void outwait_shortage(int attempt) noexcept {
  if (void* reserve = memory_reserve.exchange(nullptr)) {
    ::munmap(reserve, kMemoryReserveBytes);
    return;
  }
  std::this_thread::sleep_for(
      std::chrono::milliseconds(std::min(attempt, kLongestShortagePauseMs)));
}

void restore_memory_reserve() noexcept {
  if (memory_reserve.load(std::memory_order_relaxed) != nullptr) return;
  // Asking for twice as much leaves the room to those for whom it was freed, while they need it.
  void* both = ::mmap(nullptr, 2 * kMemoryReserveBytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (both == MAP_FAILED) return;
  ::munmap(static_cast<char*>(both) + kMemoryReserveBytes, kMemoryReserveBytes);
  if (void* rival = memory_reserve.exchange(both)) ::munmap(rival, kMemoryReserveBytes);
}

}  // namespace sw
