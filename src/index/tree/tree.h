// A crash-safe B-tree of byte keys and TIDs, on which access methods are built. Thread-safe.
// docs/internals/btree.md explains the design.
//
// Invariants:
//  1. No key is longer than kMaxKeyBytes, or a prefix of another. Callers see to both.
//  2. A pair of key and TID is there at most once.
//  3. Every WAL record leaves a complete tree.
//
// Latch order: the structure latch, inner nodes from the top, leaves from the left, the meta page,
// free pages. Without the structure latch, a thread that holds a leaf waits for no other page of
// the tree.
#pragma once

#include <atomic>
#include <optional>

#include "base/latch.h"
#include "index/index.h"
#include "index/tree/pages.h"

namespace sw::tree {

class Structure;

struct alignas(8) TreeOptions {
  // How full, in percent, a leaf is left when it is loaded or split by ascending keys.
  int fillfactor = 90;
  bool deduplicate = true;
};

class Tree {
 public:
  Tree(BufferPool& pool, std::shared_ptr<DataFile> file, std::string name, TreeOptions options)
      : pages_(pool, std::move(file), std::move(name)), options_(options) {}

  // Does nothing if the entry is there.
  void insert(Bytes key, Tid tid, InsertHints& hints);
  // The rivals that `judge` inspects are the entries that share the key's first `unique_bytes`.
  bool insert_unique(Bytes key, std::size_t unique_bytes, UniqueJudge& judge, InsertHints& hints);
  bool contains(Bytes key, Tid tid) const;
  // Does nothing if the entry is not there.
  void erase(Bytes key, Tid tid);

  // As in Index.
  void remove(const DeadTids& dead, const Interrupt& interrupt);
  IndexStatistics check(FunctionRef<bool(Tid)> is_dead, const Interrupt& interrupt);
  void configure(std::string name, TreeOptions options);

  const Pages& pages() const { return pages_; }

 private:
  enum class UniqueOutcome { kConflict, kDone, kNoRoom };

  // A leaf, and how many of its entries come before a position. Empty if it has no page.
  struct Place {
    WriteGuard page;
    std::size_t slot = 0;
  };

  Place find_in_last_leaf(Position position) const;
  Place find_without_descent(Bytes unique_part, EntryPlace hint) const;
  bool try_insert(Position entry, InsertHints& hints);
  UniqueOutcome insert_unique_into(WriteGuard& page, std::size_t first_slot, Bytes key,
                                   Bytes unique_part, UniqueJudge& judge, InsertHints& hints);
  bool insert_unique_across_leaves(Bytes key, Bytes unique_part, UniqueJudge& judge,
                                   InsertHints& hints, Structure& structure);
  std::optional<std::size_t> inspect_rivals(WriteGuard& page, std::size_t first_slot,
                                            Bytes unique_part, UniqueJudge& judge,
                                            const InsertHints& hints);
  bool make_room(WriteGuard& page, Bytes key, InsertHints& hints);
  bool remove_dead_versions(WriteGuard& page, Bytes key, InsertHints& hints);
  void add_to_leaf(WriteGuard& page, Position entry, std::size_t likely_slot = 0);

  Pages pages_;
  Latch structure_latch_;
  std::atomic<TreeOptions> options_;
  // Full leaves that have come since the last in which dead versions were found.
  std::atomic<std::uint32_t> leaves_without_dead_{0};
};

}  // namespace sw::tree
