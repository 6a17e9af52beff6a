#include "table/cleanup/cleanup_pass.h"

#include "base/injection.h"
#include "heap/heap.h"

namespace sw {
namespace {

constexpr PageNo kLeastSparePages = 8;

// The dead roots of a run of pages.
class DeadRoots : public DeadTids {
 public:
  struct Page {
    PageNo number;
    SlotSet roots;
  };

  // Pages come in ascending order.
  void add(PageNo page, const SlotSet& roots) {
    if (pages_.empty()) first_page_ = page;
    pages_.push_back({page, roots});
    positions_.resize(page - first_page_ + 1, kAbsent);
    positions_.back() = static_cast<std::uint32_t>(pages_.size() - 1);
  }

  bool contains(Tid root) const override {
    // A page before the first wraps around to a large offset.
    const PageNo offset = root.page - first_page_;
    return offset < positions_.size() && positions_[offset] != kAbsent &&
           pages_[positions_[offset]].roots[root.slot];
  }

  const std::vector<Page>& pages() const { return pages_; }
  std::size_t size_bytes() const {
    return pages_.size() * sizeof(Page) + positions_.size() * sizeof(std::uint32_t);
  }

 private:
  static constexpr std::uint32_t kAbsent = UINT32_MAX;

  PageNo first_page_ = 0;
  std::vector<Page> pages_;
  std::vector<std::uint32_t> positions_;
};

class CleanupPass {
 public:
  CleanupPass(Table& table, Transaction& txn, Initiator initiator)
      : table_(table), txn_(txn), initiator_(initiator) {}

  void run() {
    CleanupState& state = table_.cleanup_state();
    const TableActivity at_start = table_.activity();
    const std::uint64_t abort_sequence = txn_.aborted().sequence();
    const std::uint64_t horizon_version = txn_.refresh_horizon().version;
    sweep(table_.rows());
    sweep(table_.chunks());
    shrink(table_.rows());
    shrink(table_.chunks());
    state.aborts_settled = abort_sequence;
    state.horizon_version = horizon_version;
    state.leftovers = leftovers_;
    state.leftovers_wait_for = newest_unsettled_;
    table_.counters().note_cleanup(at_start, initiator_);
  }

 private:
  bool should_go_on() const {
    txn_.interrupt().check();
    return !table_.cleanup_state().is_dropped;
  }

  void sweep(Heap& heap) {
    const auto memory_bytes = static_cast<std::size_t>(txn_.settings().maintenance_work_mem_bytes);
    const PageNo end = heap.page_count();
    for (PageNo page = 0; page < end && should_go_on();) {
      DeadRoots dead;
      for (; page < end && dead.size_bytes() < memory_bytes / 2 && should_go_on(); ++page) {
        if (heap.is_all_visible(page)) continue;
        const PageSweep swept = heap.sweep(page, txn_);
        if (swept.dead_roots.any()) dead.add(page, swept.dead_roots);
        leftovers_ += swept.unsettled;
        newest_unsettled_ = std::max(newest_unsettled_, swept.newest_unsettled);
      }
      if (!dead.pages().empty()) free_roots(heap, dead);
    }
  }

  void free_roots(Heap& heap, const DeadRoots& dead) {
    injection_point("cleanup.collected");
    const bool may_free = &heap != &table_.rows() || remove_from_indexes(dead);
    injection_point("cleanup.swept_indexes");
    for (const DeadRoots::Page& page : dead.pages()) {
      if (!should_go_on()) return;
      if (may_free) {
        heap.free_roots(page.number, page.roots, txn_);
      } else {
        leftovers_ += page.roots.count();
      }
    }
  }

  // The list is read after the roots have died, so a build whose scan begins later cannot see
  // them. One that is scanning or loading might name them, and then they must stay.
  bool remove_from_indexes(const DeadRoots& dead) {
    const std::shared_ptr<const IndexList> list = table_.indexes();
    if (list->pins_roots()) return false;
    for (const std::shared_ptr<TableIndex>& entry : list->entries) {
      if (!should_go_on()) return false;
      entry->note_freed_roots();
      const TableIndex::Use use = entry->use_for_cleanup();
      if (use.index()) use.index()->remove(dead, txn_.interrupt());
    }
    return true;
  }

  // Left to itself it keeps some empty pages, and cuts only if there are many more: a table in
  // steady use would soon want them back.
  void shrink(Heap& heap) {
    if (!should_go_on()) return;
    const PageNo in_use = heap.estimate_pages_in_use();
    const PageNo spare = initiator_ == Initiator::kCommand ? 0 : kLeastSparePages + in_use / 16;
    if (heap.page_count() - in_use <= 4 * spare) return;
    heap.shrink_toward(in_use + spare, table_.storage(), txn_.interrupt());
  }

  Table& table_;
  Transaction& txn_;
  const Initiator initiator_;
  std::uint64_t leftovers_ = 0;
  TxnId newest_unsettled_ = TxnId::kNone;
};

}  // namespace

void run_cleanup_pass(Table& table, Transaction& txn, Initiator initiator) {
  CleanupPass(table, txn, initiator).run();
}

void remove_retired_indexes(Table& table, Transaction& txn) {
  const std::shared_ptr<const IndexList> list = table.indexes();
  for (const std::shared_ptr<TableIndex>& entry : list->entries) {
    if (!entry->retired_by().is_set()) continue;
    // The stamp is read after the horizon: a rollback clears it before its transaction ends.
    const CommitView& horizon = txn.refresh_horizon();
    const Stamp retired = entry->retired_by();
    if (retired.is_set() && horizon.has_ended(retired.txn)) table.remove_index(*entry);
  }
}

}  // namespace sw
