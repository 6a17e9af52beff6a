// Packs sorted entries into the leaves of a new tree. Not thread-safe.
#pragma once

#include <optional>

#include "index/tree/leaf_builder.h"
#include "index/tree/level_writer.h"
#include "index/tree/tree.h"

namespace sw::tree {

class LeafLoader {
 public:
  LeafLoader(BulkWriter& file, TreeOptions options)
      : level_(file),
        limit_bytes_(kNodeCapacity * static_cast<std::size_t>(options.fillfactor) / 100),
        deduplicate_(options.deduplicate) {}

  // How many bytes `key` shares with the last that was added.
  std::size_t shared_with_last(Bytes key) const { return common_prefix_bytes(last_key(), key); }

  // Entries come in order, each with what shared_with_last() says. One that repeats is dropped.
  void add(Position entry, std::size_t shared_bytes) {
    if (has_pending_) {
      const bool same_key = shared_bytes == entry.key.size() && shared_bytes == key_bytes_;
      if (same_key && (entry.tid == last_tid_ || try_gather(entry.tid))) return;
      place_pending();
    }
    has_pending_ = true;
    shared_with_placed_ = shared_bytes;
    key_bytes_ = entry.key.size();
    last_tid_ = entry.tid;
    put_bytes(key_.data(), entry.key);
  }

  bool is_empty() const { return !has_pending_ && !leaf_; }
  // Its key is empty if nothing has been added.
  Position last_entry() const { return {last_key(), last_tid_}; }

  // Completes the last leaf. The first one's downlink starts at its first entry.
  LevelWriter& finish();

 private:
  Bytes last_key() const { return {key_.data(), key_bytes_}; }

  bool try_gather(PackedTid tid) {
    if (!deduplicate_ || list_.is_full()) return false;
    if (list_.empty()) list_.append(last_tid_);
    list_.append(tid);
    last_tid_ = tid;
    return true;
  }
  void place_pending() {
    const bool placed = leaf_ && (shared_with_placed_ >= leaf_->prefix().size()
                                      ? add_pending_to(*leaf_)
                                      : shorten_prefix(shared_with_placed_));
    if (!placed) start_leaf();
    list_.clear();
  }
  bool add_pending_to(LeafBuilder& leaf) const {
    return list_.empty() ? leaf.add(last_key(), last_tid_) : leaf.add(last_key(), list_.bytes());
  }
  bool shorten_prefix(std::size_t prefix_bytes);
  void start_leaf();

  LevelWriter level_;
  std::size_t limit_bytes_;
  bool deduplicate_;
  char* page_ = nullptr;
  std::optional<LeafBuilder> leaf_;

  // The last entry, which is pending for as long as it may gather more TIDs.
  bool has_pending_ = false;
  std::size_t shared_with_placed_ = 0;
  std::size_t key_bytes_ = 0;
  PackedTid last_tid_ = 0;
  // Empty while it has only that TID.
  PostingBuilder list_;
  std::array<char, kMaxKeyBytes> key_;
};

}  // namespace sw::tree
