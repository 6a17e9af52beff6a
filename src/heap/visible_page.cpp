#include "heap/visible_page.h"

namespace sw {

void VisiblePage::load(const Heap& heap, PageNo page_no, const Snapshot& snapshot) {
  count_ = 0;
  const ReadGuard guard = heap.read(page_no, Access::kScan);
  std::memcpy(copy_.data(), guard.data(), kPageBytes);
  next_page_ = heap.address_of(page_no + 1);
  if (next_page_ == nullptr) next_page_ = copy_.data();

  const HeapPage page(copy_.data());
  const SlotNo slot_count = page.slot_count();
  const bool all_visible = heap.is_all_visible(page_no);
  std::size_t count = 0;
  for (SlotNo root = 0; root < slot_count; ++root) {
    const std::optional<SlotNo> slot =
        all_visible ? page.chain_start(root) : find_visible(page, root, snapshot);
    if (slot) entries_[count++] = {root, *slot};
  }
  count_ = count;
}

}  // namespace sw
