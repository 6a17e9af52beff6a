#include "table/table_scan.h"

namespace sw {
namespace {

constexpr int kSlotsPrefetchedAhead = 2;

RowIdentity identify(Tid tid, Version version) {
  return {tid, version.inserter().txn, version.deleter().txn};
}

}  // namespace

TableScan::TableScan(Table& table, const RowLayout& layout, const ColumnSet& wanted,
                     const Snapshot& snapshot)
    : heap_(table.rows()),
      snapshot_(snapshot),
      decoder_(layout, wanted, LargeValues(table.chunks())),
      page_(std::make_unique_for_overwrite<VisiblePage>()) {
  restart();
}

void TableScan::restart(PageNo first, PageNo end) {
  remaining_ = {};
  next_page_ = first;
  // Pages that are added from now on hold nothing that the snapshot sees.
  end_page_ = std::min(end, heap_.page_count());
}

bool TableScan::load_page() {
  while (remaining_.empty()) {
    if (next_page_ >= end_page_) return false;
    snapshot_.transaction().interrupt().check();
    page_->load(heap_, next_page_++, snapshot_);
    remaining_ = page_->entries();
  }
  return true;
}

bool TableScan::next() {
  if (!advance()) return false;
  decoder_.decode(page_->image(current_));
  return true;
}

RowIdentity TableScan::identity() const {
  return identify({next_page_ - 1, current_.slot}, page_->version(current_));
}

RowFetcher::RowFetcher(Table& table, const RowLayout& layout, const ColumnSet& wanted,
                       const Snapshot& snapshot)
    : heap_(table.rows()),
      snapshot_(snapshot),
      decoder_(layout, wanted, LargeValues(table.chunks())) {}

RowFetcher::Found RowFetcher::fetch_root(Tid root) {
  ReadGuard guard = heap_.read_for(root);
  const HeapPage page(guard.data());
  // An index whose order is the heap's will go on to the next rows.
  if (root.page == identity_.tid.page) {
    const Slot ahead = page.slot(static_cast<SlotNo>(root.slot + kSlotsPrefetchedAhead));
    if (ahead.has_version()) prefetch(guard.data() + ahead.offset, ahead.length);
  }
  if (const std::optional<SlotNo> slot = find_visible(page, root.slot, snapshot_)) {
    take(std::move(guard), *slot);
    return Found::kVisible;
  }
  const bool is_dead = horizon_of(snapshot_.transaction()).is_chain_dead(page, root.slot);
  return is_dead ? Found::kDeadToAll : Found::kInvisible;
}

bool RowFetcher::fetch_visible(Tid tid) {
  if (tid.page >= heap_.page_count()) return false;
  ReadGuard guard = heap_.read(tid.page);
  const HeapPage page(guard.data());
  if (!page.slot(tid.slot).has_version() || !is_visible(page.version(tid.slot), snapshot_)) {
    return false;
  }
  take(std::move(guard), tid.slot);
  return true;
}

bool RowFetcher::fetch_successor(Tid tid) {
  while (true) {
    ReadGuard guard = heap_.read(tid.page);
    const Version version = require_version(guard.data(), tid);
    if (is_visible(version, snapshot_)) {
      take(std::move(guard), tid.slot);
      return true;
    }
    const Stamp deleter = version.deleter();
    if (!deleter.is_set() || !snapshot_.sees(deleter) || !version.next().is_valid()) return false;
    tid = version.next();
  }
}

void RowFetcher::fetch_version(Tid tid) { take(heap_.read(tid.page), tid.slot); }

void RowFetcher::take(ReadGuard page, SlotNo slot) {
  const Tid tid{page.page_no(), slot};
  const Version version = require_version(page.data(), tid);
  identity_ = identify(tid, version);
  image_.assign(version.image());
  page.release();
  decoder_.decode(image_);
}

}  // namespace sw
