// A file of row versions. Thread-safe.
//
// It deals in images, whose contents are the row codec's business, and never waits for a
// transaction: it names the blockers instead. A thread waits for one heap page at a time, and takes
// a second only if that is free, so heap latches cannot deadlock.
#pragma once

#include <atomic>
#include <memory>
#include <span>
#include <vector>

#include "base/interrupt.h"
#include "base/latch.h"
#include "heap/page_map.h"
#include "heap/row_locks.h"
#include "heap/visibility.h"
#include "storage/buffer_pool.h"
#include "txn/transaction.h"

namespace sw {

class Storage;

// What came of one attempt to change or lock one version.
struct Attempt {
  enum class Outcome {
    kDone,
    // By this transaction.
    kAlreadyChanged,
    // By another, which has committed.
    kDeleted,
    kReplaced,
    // Wait for the blockers, if any, and try again.
    kBlocked,
  };

  Outcome outcome = Outcome::kDone;
  // The version that an update made, or that replaced this one.
  Tid next;
  // The update stayed on its page and needs no index entries.
  bool is_hot = false;
  std::vector<Blocker> blockers;
};

struct UpdateOptions {
  // No indexed column has changed.
  bool may_be_hot = false;
  // A column that a foreign key could refer to has.
  bool changes_key = false;
};

inline RowLockMode lock_mode_of_update(bool changes_key) {
  return changes_key ? RowLockMode::kUpdate : RowLockMode::kNoKeyUpdate;
}

// Whether a chain holds a row now, whatever any snapshot says. This is what uniqueness goes by.
struct Liveness {
  enum class State { kLive, kUndecided, kGone, kDeadToAll };

  State state = State::kGone;
  // If live or undecided.
  Tid tid;
  Stamp inserter;
  // If undecided.
  Blocker blocker;
};

// What cleanup left on a page.
struct PageSweep {
  SlotSet dead_roots;
  // Versions that some snapshots see and others do not, and the latest transaction to blame.
  std::size_t unsettled = 0;
  TxnId newest_unsettled = TxnId::kNone;
};

class Heap {
 public:
  Heap(BufferPool& pool, std::shared_ptr<DataFile> file, std::shared_ptr<PageMap> map);

  DataFile& file() const { return *file_; }
  PageNo page_count() const { return file_->page_count(); }
  bool is_all_visible(PageNo page) const { return map_->is_all_visible(page); }
  void set_fillfactor(int percent);

  // A page past the end reads as an empty one, since the file may have shrunk.
  [[nodiscard]] ReadGuard read(PageNo page, Access access = Access::kRandom) const {
    return pool_.read_or_zeros(*file_, page, access);
  }
  // The same for a reader of one version, which it prefetches.
  [[nodiscard]] ReadGuard read_for(Tid tid) const;
  // As BufferPool::address_of().
  const char* address_of(PageNo page) const { return pool_.address_of(*file_, page); }
  Liveness find_live(Tid root, const Transaction& txn) const;
  bool is_dead_to_all(Tid root, const Transaction& txn) const;

  // Writes are stamped with the snapshot's command. `tids` receives one TID for each image.
  void insert(std::span<const Bytes> images, std::span<Tid> tids, const Snapshot& snapshot);
  Tid insert(Bytes image, const Snapshot& snapshot);
  // Takes back a version that this transaction has just inserted.
  void retract(Tid tid);

  Attempt try_update(Tid tid, Bytes image, UpdateOptions options, const Snapshot& snapshot);
  Attempt try_delete(Tid tid, const Snapshot& snapshot);
  Attempt try_lock(Tid tid, RowLockMode mode, const Snapshot& snapshot);

  // Cleanup's two steps: prune a page, and once no index points at its dead roots, free them. Both
  // publish the page's free space and whether it is all-visible.
  PageSweep sweep(PageNo page, Transaction& txn);
  void free_roots(PageNo page, const SlotSet& roots, Transaction& txn);

  // By what cleanup last saw, the pages from here on are empty or nearly so.
  PageNo estimate_pages_in_use() const;
  // Cuts empty pages off the end, unless writers want them. Not to be called beside itself or the
  // two steps above.
  void shrink_toward(PageNo wanted_count, Storage& storage, const Interrupt& interrupt);

 private:
  Stamp begin_write(const Snapshot& snapshot);
  Attempt check_access(const WriteGuard& page, SlotNo slot, RowLockMode mode,
                       const Transaction& txn);
  WriteGuard find_page_with_room(std::size_t image_bytes, PageNo held_page, Transaction& txn);
  WriteGuard reuse_page(std::size_t wanted_bytes, PageNo held_page, Transaction& txn);
  // Empty if it lifted the fence instead.
  WriteGuard extend_unless_fenced();
  // Returns whether there was one.
  bool lift_fence();
  // Returns whether all the pages from `fence` up to `end` are gone.
  bool try_cut(PageNo fence, PageNo end, Storage& storage);
  std::size_t room_wanted(std::size_t image_bytes) const;
  void prune(WriteGuard& page, Transaction& txn);
  PageSweep survey(const WriteGuard& page, const Transaction& txn);

  BufferPool& pool_;
  const std::shared_ptr<DataFile> file_;
  const std::shared_ptr<PageMap> map_;
  const std::shared_ptr<RowLocks> row_locks_;
  // What the fillfactor keeps free for updates.
  std::atomic<std::size_t> reserved_bytes_{0};
  // The size of the first version that read_for() met, from which it guesses where others lie.
  mutable std::atomic<std::size_t> usual_version_bytes_{0};
  // Where inserts go until it is full, and where the search for the next such page begins.
  std::atomic<PageNo> insert_page_;
  std::atomic<PageNo> search_from_{0};
  // While the tail is being cut off, its first page. Nothing is put on the pages from there on.
  std::atomic<PageNo> fence_{kNoPage};
  // Shared to add a page, and exclusive to cut.
  Latch growth_latch_;
};

// The version at `tid`, on its latched page. Throws XX001 if there is none.
Version require_version(const char* page, Tid tid);

inline Horizon horizon_of(const Transaction& txn) { return {txn.horizon(), txn.aborted()}; }

}  // namespace sw
