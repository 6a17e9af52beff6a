// Gives a heap's empty tail back to the file system, with no lock on the table.
//
// A fence keeps inserts off the tail while it is verified to be empty. A writer that finds no room
// before the fence lifts it, which calls the cut off. Readers may still name the pages that go,
// and find them empty.
#include <algorithm>
#include <mutex>
#include <shared_mutex>

#include "base/injection.h"
#include "base/scope_exit.h"
#include "heap/heap.h"
#include "storage/storage.h"

namespace sw {
namespace {

// Bounds the wait of a writer that needs a new page just as a cut is made.
constexpr PageNo kMostPagesPerCut = 4096;

bool is_empty_page(const ReadGuard& guard) {
  const HeapPage page(guard.data());
  return page.unused_count() == page.slot_count();
}

}  // namespace

PageNo Heap::estimate_pages_in_use() const {
  // An empty page may have kept all its slots.
  constexpr std::size_t kRoomWhenEmpty = HeapPage::kCapacityBytes - kMaxSlots * sizeof(Slot);
  PageNo count = page_count();
  while (count > 0 && is_all_visible(count - 1) && map_->may_have_room(count - 1, kRoomWhenEmpty)) {
    --count;
  }
  return count;
}

void Heap::shrink_toward(PageNo wanted_count, Storage& storage, const Interrupt& interrupt) {
  for (PageNo end = page_count(); end > wanted_count;) {
    interrupt.check();
    const PageNo fence = end - std::min(end - wanted_count, kMostPagesPerCut);
    if (!try_cut(fence, end, storage)) return;
    end = fence;
  }
}

bool Heap::try_cut(PageNo fence, PageNo end, Storage& storage) {
  fence_ = fence;
  const ScopeExit lift([&] { lift_fence(); });
  PageNo kept = end;
  while (kept > fence && is_empty_page(read(kept - 1))) --kept;
  if (kept == end) return false;

  injection_point("heap.cut.verified");
  const std::scoped_lock lock(growth_latch_);
  if (fence_ != fence || page_count() != end) return false;
  storage.truncate_file(*file_, kept);
  map_->forget_from(kept);
  return kept == fence;
}

// Searches have passed over the fenced pages.
bool Heap::lift_fence() {
  const PageNo fence = fence_.exchange(kNoPage);
  if (fence < search_from_) search_from_ = fence;
  return fence != kNoPage;
}

WriteGuard Heap::extend_unless_fenced() {
  const std::shared_lock lock(growth_latch_);
  return lift_fence() ? WriteGuard() : pool_.extend(*file_);
}

}  // namespace sw
