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

  // Entries come in order. One that repeats the last is dropped.
  void add(Bytes key, PackedTid tid) {
    if (!tids_.empty()) {
      const bool same_key = same_keys(key, pending_key());
      if (same_key && tid == tids_.last()) return;
      if (same_key && deduplicate_ && !tids_.is_full()) {
        tids_.append(tid);
        return;
      }
      place_pending();
    }
    key_bytes_ = key.size();
    put_bytes(key_.data(), key);
    tids_.append(tid);
  }

  // The entry that was added last, until finish().
  bool has_pending() const { return !tids_.empty(); }
  Position pending() const { return {pending_key(), tids_.last()}; }

  // Completes the last leaf. The first one's downlink starts at its first entry.
  LevelWriter& finish();
  // After finish(), if there were any entries.
  Position last_entry() const { return {pending_key(), last_tid_}; }

 private:
  Bytes pending_key() const { return {key_.data(), key_bytes_}; }
  void place_pending();
  bool shorten_prefix(std::size_t prefix_bytes);
  void start_leaf();

  LevelWriter level_;
  std::size_t limit_bytes_;
  bool deduplicate_;
  char* page_ = nullptr;
  std::optional<LeafBuilder> leaf_;
  PackedTid last_tid_ = 0;

  // The entry that is still gathering TIDs.
  std::array<char, kMaxKeyBytes> key_;
  std::size_t key_bytes_ = 0;
  PostingBuilder tids_;
};

}  // namespace sw::tree
