#include "heap/heap.h"

#include "base/check.h"
#include "base/prefetch.h"
#include "base/sql_error.h"
#include "heap/pruning.h"

namespace sw {
namespace {

// Readers walk a chain from its start, so a hot row is pruned long before its page is full.
constexpr std::size_t kObsoleteVersionsPerPrune = 32;

bool has_room(const WriteGuard& page, std::size_t bytes) {
  return HeapPage(page.data()).free_bytes() >= bytes;
}

bool has_version_by(const WriteGuard& guard, SlotNo slot, Stamp inserter) {
  if (!guard) return false;
  const HeapPage page(guard.data());
  return page.slot(slot).has_version() && page.version(slot).inserter() == inserter;
}

bool may_gain_from_pruning(HeapPage page, const Transaction& txn) {
  return page.obsolete_count() > 0 && !page.has_sole_deleter(txn.id());
}

}  // namespace

Version require_version(const char* page, Tid tid) {
  const HeapPage view(page);
  if (!view.slot(tid.slot).has_version()) {
    throw corrupted(fmt::format("row version ({},{}) is missing", tid.page, tid.slot + 1));
  }
  return view.version(tid.slot);
}

Heap::Heap(BufferPool& pool, std::shared_ptr<DataFile> file, std::shared_ptr<PageMap> map)
    : pool_(pool),
      file_(std::move(file)),
      map_(std::move(map)),
      row_locks_(std::make_shared<RowLocks>()),
      insert_page_(page_count() == 0 ? kNoPage : page_count() - 1) {
  map_->forget_from(page_count());
}

void Heap::set_fillfactor(int percent) { reserved_bytes_ = kPageBytes * (100 - percent) / 100; }

ReadGuard Heap::read_for(Tid tid) const {
  const std::size_t usual_bytes = usual_version_bytes_.load(std::memory_order_relaxed);
  if (const char* page = address_of(tid.page)) {
    prefetch(page + HeapPage::kSlotsOffset + tid.slot * sizeof(Slot));
    // Versions are packed from the end of the page, in the order of their slots.
    const std::size_t from_end = std::min((tid.slot + std::size_t{1}) * usual_bytes, kPageBytes);
    prefetch(page + kPageBytes - from_end);
    prefetch(page + kPageBytes - from_end + std::min(usual_bytes, from_end) / 2);
  }
  ReadGuard guard = read(tid.page);
  if (usual_bytes == 0) {
    if (const Slot first = HeapPage(guard.data()).slot(0); first.has_version()) {
      usual_version_bytes_.store(first.length, std::memory_order_relaxed);
    }
  }
  return guard;
}

Liveness Heap::find_live(Tid root, const Transaction& txn) const {
  const ReadGuard guard = read_for(root);
  const HeapPage page(guard.data());
  std::optional<SlotNo> slot = page.chain_start(root.slot);
  while (slot) {
    const Version version = page.version(*slot);
    const Stamp inserter = version.inserter();
    const Stamp deleter = version.deleter();
    const Fate inserted = inserter.is_set() ? txn.fate_of(inserter) : Fate::kAborted;
    if (inserted == Fate::kAborted) break;
    const Fate deleted = deleter.is_set() ? txn.fate_of(deleter) : Fate::kAborted;

    if (inserted == Fate::kRunning || deleted == Fate::kRunning) {
      const auto blocker = txn.blocker_behind(inserted == Fate::kRunning ? inserter : deleter);
      if (blocker) return {Liveness::State::kUndecided, {root.page, *slot}, inserter, *blocker};
      // It has just been decided, so judge this version again.
    } else if (deleted == Fate::kAborted) {
      return {.state = Liveness::State::kLive, .tid = {root.page, *slot}, .inserter = inserter};
    } else {
      slot = page.chain_next(*slot);
    }
  }
  const bool is_dead = horizon_of(txn).is_chain_dead(page, root.slot);
  return {.state = is_dead ? Liveness::State::kDeadToAll : Liveness::State::kGone};
}

bool Heap::is_dead_to_all(Tid root, const Transaction& txn) const {
  if (is_all_visible(root.page)) return false;
  const ReadGuard guard = read(root.page);
  return horizon_of(txn).is_chain_dead(HeapPage(guard.data()), root.slot);
}

Stamp Heap::begin_write(const Snapshot& snapshot) {
  Transaction& txn = snapshot.transaction();
  const Stamp stamp = txn.stamp(snapshot);
  txn.note_write(file_->id(), file_->persistence() == Persistence::kLogged);
  return stamp;
}

std::size_t Heap::room_wanted(std::size_t image_bytes) const {
  return std::min(image_bytes + HeapPage::kOverheadBytes + reserved_bytes_,
                  HeapPage::kCapacityBytes);
}

WriteGuard Heap::find_page_with_room(std::size_t image_bytes, PageNo held_page, Transaction& txn) {
  SW_CHECK(image_bytes <= HeapPage::kMaxImageBytes);
  for (;;) {
    WriteGuard page = reuse_page(room_wanted(image_bytes), held_page, txn);
    if (!page) page = extend_unless_fenced();
    if (!page) continue;
    if (insert_page_ != page.page_no()) insert_page_ = page.page_no();
    return page;
  }
}

WriteGuard Heap::reuse_page(std::size_t wanted_bytes, PageNo held_page, Transaction& txn) {
  const auto next_candidate = [&] {
    const PageNo end = std::min<PageNo>(page_count(), fence_);
    const PageNo found = map_->find_room(search_from_, end, wanted_bytes);
    search_from_ = found == kNoPage ? end : found + 1;
    return found;
  };

  PageNo candidate = insert_page_;
  if (candidate == kNoPage) candidate = next_candidate();
  for (; candidate != kNoPage; candidate = next_candidate()) {
    if (candidate == held_page) continue;
    WriteGuard page = held_page == kNoPage ? pool_.write_if_present(*file_, candidate)
                                           : pool_.try_write(*file_, candidate);
    // Under the latch, so that a cut either sees the new version or has fenced the page by now.
    if (!page || candidate >= fence_) continue;
    if (!has_room(page, wanted_bytes) && may_gain_from_pruning(HeapPage(page.data()), txn))
      prune(page, txn);
    if (has_room(page, wanted_bytes)) return page;
    map_->record(candidate, HeapPage(page.data()).free_bytes(), is_all_visible(candidate));
  }
  return {};
}

void Heap::insert(std::span<const Bytes> images, std::span<Tid> tids, const Snapshot& snapshot) {
  const Stamp stamp = begin_write(snapshot);
  for (std::size_t done = 0; done < images.size();) {
    WriteGuard guard = find_page_with_room(images[done].size(), kNoPage, snapshot.transaction());
    const HeapPage page(guard.data());
    std::size_t end = done;
    std::size_t free_bytes = page.free_bytes();
    for (SlotNo slot = page.find_unused();
         end < images.size() && slot < kMaxSlots && free_bytes >= room_wanted(images[end].size());
         slot = page.find_unused(slot + 1)) {
      free_bytes -= images[end].size() + HeapPage::kOverheadBytes;
      tids[end] = {guard.page_no(), slot};
      row_locks_->inherit(tids[end++], Tid{});
    }
    map_->note_change(guard.page_no());
    log_and_apply(pool_, guard, HeapInsert{stamp, images.subspan(done, end - done)}, stamp.txn);
    done = end;
  }
}

Tid Heap::insert(Bytes image, const Snapshot& snapshot) {
  Tid tid;
  insert({&image, 1}, {&tid, 1}, snapshot);
  return tid;
}

void Heap::retract(Tid tid) {
  WriteGuard page = pool_.write(*file_, tid.page);
  log_and_apply(pool_, page, HeapRetract{tid.slot});
}

Attempt Heap::check_access(const WriteGuard& page, SlotNo slot, RowLockMode mode,
                           const Transaction& txn) {
  using enum Attempt::Outcome;
  const Version version = require_version(page.data(), {page.page_no(), slot});
  const Stamp deleter = version.deleter();
  const Fate fate = deleter.is_set() ? txn.fate_of(deleter) : Fate::kAborted;
  if (fate == Fate::kOwn) return {kAlreadyChanged};

  const RowLockMode deleter_mode = lock_mode_of_update(version.has(Version::kKeyChanged));
  if (fate != Fate::kAborted && modes_conflict(mode, deleter_mode)) {
    if (fate == Fate::kCommitted) {
      return {version.next().is_valid() ? kReplaced : kDeleted, version.next()};
    }
    Attempt blocked{kBlocked};
    if (const auto blocker = txn.blocker_behind(deleter)) blocked.blockers.push_back(*blocker);
    return blocked;
  }
  std::vector<Blocker> blockers = row_locks_->find_blockers({page.page_no(), slot}, mode, txn);
  return {.outcome = blockers.empty() ? kDone : kBlocked, .blockers = std::move(blockers)};
}

Attempt Heap::try_update(Tid tid, Bytes image, UpdateOptions options, const Snapshot& snapshot) {
  Transaction& txn = snapshot.transaction();
  const Stamp stamp = begin_write(snapshot);
  WriteGuard old_page = pool_.write(*file_, tid.page);
  const RowLockMode mode = lock_mode_of_update(options.changes_key);
  Attempt attempt = check_access(old_page, tid.slot, mode, txn);
  if (attempt.outcome != Attempt::Outcome::kDone) return attempt;

  const HeapPage view(old_page.data());
  const std::size_t needed = image.size() + HeapPage::kOverheadBytes;
  if (may_gain_from_pruning(view, txn) &&
      (view.free_bytes() < needed || view.obsolete_count() % kObsoleteVersionsPerPrune == 0)) {
    prune(old_page, txn);
  }

  WriteGuard new_page;
  if (view.free_bytes() < needed) new_page = find_page_with_room(image.size(), tid.page, txn);
  const WriteGuard& target = new_page ? new_page : old_page;
  attempt.next = {target.page_no(), HeapPage(target.data()).find_unused()};
  attempt.is_hot = options.may_be_hot && !new_page;
  row_locks_->inherit(attempt.next, tid);
  map_->note_change(tid.page);
  map_->note_change(attempt.next.page);

  PageChanges changes(pool_, stamp.txn);
  if (new_page) {
    changes.add(new_page, HeapInsert{stamp, {&image, 1}});
  } else {
    const Bytes old_image = view.version(tid.slot).image();
    changes.add(old_page, HeapInsertSuccessor{stamp, tid.slot, old_image, image, attempt.is_hot});
  }
  const int flags = (attempt.is_hot ? Version::kHotUpdated : 0) |
                    (options.changes_key ? Version::kKeyChanged : 0);
  changes.add(old_page,
              HeapDelete{tid.slot, stamp, attempt.next, static_cast<std::uint8_t>(flags)});
  changes.apply();
  return attempt;
}

Attempt Heap::try_delete(Tid tid, const Snapshot& snapshot) {
  const Stamp stamp = begin_write(snapshot);
  WriteGuard page = pool_.write(*file_, tid.page);
  Attempt attempt = check_access(page, tid.slot, RowLockMode::kUpdate, snapshot.transaction());
  if (attempt.outcome != Attempt::Outcome::kDone) return attempt;
  map_->note_change(tid.page);
  log_and_apply(pool_, page, HeapDelete{tid.slot, stamp, Tid{}, Version::kKeyChanged}, stamp.txn);
  return attempt;
}

Attempt Heap::try_lock(Tid tid, RowLockMode mode, const Snapshot& snapshot) {
  Transaction& txn = snapshot.transaction();
  const Stamp stamp = txn.stamp_lock(snapshot);
  // KEY SHARE gets past an update that keeps the key, and must then cover the later versions too.
  for (Stamp updater;;) {
    const WriteGuard guard =
        updater.is_set() ? pool_.write_if_present(*file_, tid.page) : pool_.write(*file_, tid.page);
    if (updater.is_set() && !has_version_by(guard, tid.slot, updater)) {
      return {};  // The update was rolled back and pruned.
    }
    const HeapPage page(guard.data());
    Attempt attempt = check_access(guard, tid.slot, mode, txn);
    if (attempt.outcome != Attempt::Outcome::kDone) return attempt;
    row_locks_->grant(tid, mode, stamp, txn);

    const Version version = page.version(tid.slot);
    updater = version.deleter();
    if (!updater.is_set() || txn.fate_of(updater) == Fate::kAborted) return attempt;
    tid = version.next();
  }
}

void Heap::prune(WriteGuard& page, Transaction& txn) {
  txn.refresh_horizon();
  const HeapPrune edits = plan_pruning(HeapPage(page.data()), horizon_of(txn));
  if (!edits.edits.empty()) log_and_apply(pool_, page, edits);
}

PageSweep Heap::sweep(PageNo page_no, Transaction& txn) {
  WriteGuard page = pool_.write(*file_, page_no, Access::kScan);
  prune(page, txn);
  return survey(page, txn);
}

void Heap::free_roots(PageNo page_no, const SlotSet& roots, Transaction& txn) {
  HeapPrune edits;
  for (SlotNo slot = 0; slot < kMaxSlots; ++slot) {
    if (roots[slot]) edits.edits.push_back({slot, HeapPrune::Action::kFree});
  }
  WriteGuard page = pool_.write(*file_, page_no, Access::kScan);
  log_and_apply(pool_, page, edits);
  survey(page, txn);
}

PageSweep Heap::survey(const WriteGuard& guard, const Transaction& txn) {
  const HeapPage page(guard.data());
  const Horizon horizon = horizon_of(txn);
  PageSweep sweep;
  for (SlotNo slot = 0; slot < page.slot_count(); ++slot) {
    if (page.slot(slot).offset == Slot::kDead) sweep.dead_roots.set(slot);
    if (!page.slot(slot).has_version()) continue;
    const Version version = page.version(slot);
    if (horizon.is_seen_by_all(version.inserter()) && !version.deleter().is_set()) continue;
    ++sweep.unsettled;
    sweep.newest_unsettled =
        std::max({sweep.newest_unsettled, version.inserter().txn, version.deleter().txn});
  }
  map_->record(guard.page_no(), page.free_bytes(), sweep.unsettled == 0 && sweep.dead_roots.none());
  if (guard.page_no() < search_from_) search_from_ = guard.page_no();
  return sweep;
}

}  // namespace sw
