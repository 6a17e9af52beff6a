#include "heap/visible_page.h"

namespace sw {

void VisiblePage::load(const Heap& heap, PageNo page_no, const Snapshot& snapshot) {
  count_ = 0;
  const ReadGuard guard = heap.read(page_no, Access::kScan);
  std::memcpy(copy_.data(), guard.data(), kPageBytes);
  const HeapPage page(copy_.data());
  const bool all_visible = heap.is_all_visible(page_no);
  for (SlotNo root = 0; root < page.slot_count(); ++root) {
    const std::optional<SlotNo> slot =
        all_visible ? page.chain_start(root) : find_visible(page, root, snapshot);
    if (slot) entries_[count_++] = {root, *slot};
  }
}

}  // namespace sw
