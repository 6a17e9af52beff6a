#include "index/tree/cursor.h"

#include <algorithm>

#include "index/tree/page_ops.h"

namespace sw::tree {
namespace {

// Batches start small and double, since a scan may be stopped at any row.
constexpr std::size_t kFirstBatchEntries = 16;
constexpr std::size_t kMaxBatchEntries = 1024;
constexpr std::size_t kMaxBatchKeyBytes = 32 * 1024;
// Entries lie in the order in which they came, so a scan jumps about the page.
constexpr std::size_t kEntriesPrefetchedAhead = 6;

}  // namespace

void Cursor::seek(Bytes low, Bytes high) {
  low_.assign({low});
  high_.assign({high});
  start();
  at_end_ = !(low_.get() < high_.get());
}

void Cursor::seek_prefix(Bytes prefix) {
  low_.assign({prefix});
  high_.assign({prefix});
  move_past_prefix(high_.key);
  start();
}

void Cursor::start() {
  stop();
  at_end_ = false;
  batch_limit_ = kFirstBatchEntries;
  gauge_ = {};
}

void Cursor::stop() {
  batch_.clear();
  next_ = 0;
  at_end_ = true;
}

void Cursor::skip_to(Tid tid) {
  while (next_ < batch_.size() && batch_[next_].tid < tid.pack()) ++next_;
  low_.tid = std::max(low_.tid, tid.pack());
}

void Cursor::read_batch() {
  batch_.clear();
  keys_.clear();
  next_ = 0;

  Fence ahead;
  std::optional<std::size_t> likely_slot;
  const ReadGuard page = pages_.read_leaf(
      options_.backward
          ? Search{high_.get(), Side::kBefore, {.lower = &ahead}}
          : Search{low_.get(), Side::kAt, {.upper = &ahead}, gauge_.access(), &likely_slot});
  gauge_.saw(page.page_no());
  batch_page_ = page.page_no();
  batch_lsn_ = page.lsn();
  if (options_.backward) {
    read_backward(Leaf(page.data()), ahead);
  } else {
    read_forward(Leaf(page.data()), likely_slot, ahead);
  }
  at_end_ = at_end_ || !(low_.get() < high_.get());
  batch_limit_ = std::min(2 * batch_limit_, kMaxBatchEntries);
}

void Cursor::read_forward(const Leaf& leaf, std::optional<std::size_t> likely_slot,
                          const Fence& upper) {
  std::size_t slot = leaf.count_before(low_.get(), likely_slot);
  if (low_.tid > 0 && slot > 0 && leaf.has_key(slot - 1, low_.key)) {
    const LeafEntry entry = leaf.entry(slot - 1);
    copy_tids(copy_key(leaf, entry), entry.tids, low_.tid, kAfterAllTids);
  }
  const Bytes high_suffix = leaf.as_suffix(high_.key);
  for (; slot < leaf.count() && !batch_is_full(); ++slot) {
    leaf.prefetch_entry(slot + kEntriesPrefetchedAhead);
    const LeafEntry entry = leaf.entry(slot);
    if (compare_keys(entry.suffix, high_suffix) >= 0) {
      at_end_ = true;
      return;
    }
    copy_tids(copy_key(leaf, entry), entry.tids, 0, kAfterAllTids);
  }

  // The leaf's range may have widened since the fence was read, so go on from the further of the
  // fence and the last entry.
  if (!batch_.empty()) low_.assign(position_of(batch_.back()).next());
  if (slot < leaf.count()) return;
  at_end_ = !upper.exists();
  if (upper.exists() && low_.get() < upper.get()) low_.assign(upper.get());
}

void Cursor::read_backward(const Leaf& leaf, const Fence& lower) {
  std::size_t slot = leaf.count_before(high_.get());
  for (; slot > 0 && !batch_is_full(); --slot) {
    leaf.prefetch_entry(slot - kEntriesPrefetchedAhead);
    const LeafEntry entry = leaf.entry(slot - 1);
    const Bytes key = copy_key(leaf, entry);
    if (compare_keys(key, low_.key) < 0) {
      at_end_ = true;
      return;
    }
    const auto first = static_cast<std::ptrdiff_t>(batch_.size());
    copy_tids(key, entry.tids, 0, same_keys(key, high_.key) ? high_.tid : kAfterAllTids);
    std::reverse(batch_.begin() + first, batch_.end());
  }

  if (!batch_.empty()) high_.assign(position_of(batch_.back()));
  if (slot > 0) return;
  at_end_ = !lower.exists();
  if (lower.exists() && lower.get() < high_.get()) high_.assign(lower.get());
}

Bytes Cursor::copy_key(const Leaf& leaf, const LeafEntry& entry) {
  const std::size_t offset = keys_.size();
  put_bytes(put_bytes(keys_.extend(leaf.prefix().size() + entry.suffix.size()), leaf.prefix()),
            entry.suffix);
  return keys_.bytes().substr(offset);
}

// Takes the TIDs from `from` up to but excluding `to`. `key` lies in `keys_`.
void Cursor::copy_tids(Bytes key, Bytes tids, PackedTid from, PackedTid to) {
  for (PostingReader reader(tids); reader.next() && reader.tid() < to;) {
    if (reader.tid() < from) continue;
    const bool all_visible = options_.visibility != nullptr &&
                             options_.visibility->is_all_visible(Tid::unpack(reader.tid()).page);
    batch_.push_back({reader.tid(), static_cast<std::uint32_t>(key.data() - keys_.bytes().data()),
                      static_cast<std::uint16_t>(key.size()), all_visible});
  }
}

bool Cursor::batch_is_full() const {
  return batch_.size() >= batch_limit_ || keys_.size() >= kMaxBatchKeyBytes;
}

void Cursor::remove_last() {
  const Position entry = position_of(batch_[next_ - 1]);
  WriteGuard page = pages_.pool().try_write(pages_.file(), batch_page_);
  if (!page || page.lsn() != batch_lsn_) return;

  const std::optional<std::size_t> slot = Leaf(page.data()).find(entry);
  if (!slot) return;

  const SlotTid dead{*slot, entry.tid};
  try {
    log_and_apply(pages_.pool(), page, RemoveTids{{&dead, 1}});
  } catch (const SqlError& error) {
    // Reading must go on working on a full disk.
    if (error.state() != SqlState::kDiskFull) throw;
  }
  batch_lsn_ = page.lsn();
}

}  // namespace sw::tree
