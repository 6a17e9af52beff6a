#include "heap/heap_check.h"

#include <algorithm>
#include <vector>

#include "base/sql_error.h"

namespace sw {
namespace {

// Each of these returns what is wrong with a page, or null.

const char* find_layout_defect(const char* data) {
  const HeapPage page(data);
  if (page_kind(data) == PageKind::kUnused && page.slot_count() == 0) return nullptr;
  if (page_kind(data) != PageKind::kHeap) return "It is not a heap page.";
  if (page.slot_count() > kMaxSlots) return "It has too many slots.";

  std::vector<Slot> versions;
  for (SlotNo slot = 0; slot < page.slot_count(); ++slot) {
    if (page.slot(slot).has_version()) versions.push_back(page.slot(slot));
  }
  std::ranges::sort(versions, {}, &Slot::offset);
  std::size_t end = HeapPage::kSlotsOffset + page.slot_count() * sizeof(Slot);
  for (const Slot version : versions) {
    if (version.length <= Version::kImageOffset) return "A row version is too short.";
    if (version.offset < end) return "Its row versions overlap.";
    end = std::size_t{version.offset} + version.length;
  }
  return end > kPageBytes ? "A row version reaches past its end." : nullptr;
}

const char* find_chain_defect(HeapPage page, const Transaction& txn) {
  SlotSet reached;
  for (SlotNo root = 0; root < page.slot_count(); ++root) {
    for (auto slot = page.chain_start(root); slot; slot = page.chain_next(*slot)) {
      if (!page.slot(*slot).has_version()) return "A root redirects to an empty slot.";
      if (reached[*slot]) return "Its chains of row versions cross.";
      reached.set(*slot);
    }
  }
  for (SlotNo slot = 0; slot < page.slot_count(); ++slot) {
    if (reached[slot] || !page.slot(slot).has_version()) continue;
    if (!horizon_of(txn).never_existed(page.version(slot))) return "A row version is in no chain.";
  }
  return nullptr;
}

// Scans take such a page's rows without looking at their stamps.
const char* find_all_visible_defect(HeapPage page, const Transaction& txn) {
  for (SlotNo slot = 0; slot < page.slot_count(); ++slot) {
    if (page.slot(slot).offset == Slot::kDead) return "It counts as clean, but has a dead root.";
    if (!page.slot(slot).has_version()) continue;
    const Version version = page.version(slot);
    if (version.deleter().is_set() || horizon_of(txn).never_existed(version)) {
      return "It counts as visible to all, but has a row that is not.";
    }
  }
  return nullptr;
}

}  // namespace

void check_heap(const Heap& heap, const Transaction& txn) {
  for (PageNo page_no = 0; page_no < heap.page_count(); ++page_no) {
    txn.interrupt().check();
    const ReadGuard guard = heap.read(page_no, Access::kScan);
    const HeapPage page(guard.data());
    const char* defect = find_layout_defect(guard.data());
    if (defect == nullptr) defect = find_chain_defect(page, txn);
    if (defect == nullptr && heap.is_all_visible(page_no)) {
      defect = find_all_visible_defect(page, txn);
    }
    if (defect != nullptr) {
      throw corrupted(
          fmt::format("invalid page in block {} of relation \"{}\"", page_no, heap.file().label()))
          .detail(defect);
    }
  }
}

}  // namespace sw
