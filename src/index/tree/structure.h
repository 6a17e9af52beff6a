// Changes which pages make up the tree: splits, merges, and the list of free pages.
//
// Whoever has a Structure holds the tree's structure latch, so these changes happen one at a time
// and inner nodes stand still meanwhile. Each is one atomic record that leaves a complete tree.
// Searches and changes within a leaf go on beside them.
#pragma once

#include <mutex>

#include "base/latch.h"
#include "index/tree/pages.h"
#include "storage/page_changes.h"

namespace sw::tree {

// A leaf that would have less than this left is split, rather than repacked again and again.
inline constexpr std::size_t kSpareLeafBytes = 384;

class Structure {
 public:
  // Requires: this thread holds no page of the tree, now and at each call.
  Structure(const Pages& pages, Latch& latch) : pages_(pages), lock_(latch) {}

  // Splits the leaf that would hold `incoming`, unless it can by now.
  void split_for(Position incoming, int fillfactor);
  // Frees the leaf at `position` if it is empty, or merges it with a neighbour if both are sparse.
  void reclaim(Position position);

 private:
  // A page on its way into the tree, with the change to the meta page that takes it.
  struct NewPage {
    WriteGuard meta;
    WriteGuard page;
    Meta meta_after;

    void claim(PageChanges& changes);
  };

  NewPage allocate() const;
  bool try_split_leaf(const Path& path, const Fences& fences, Position incoming, int fillfactor);
  void note_leaf_if_last(Position position);
  void split_inner(const Path& path, std::size_t depth);
  void replace_with_halves(WriteGuard& parent, WriteGuard& node, std::size_t index,
                           const PageBuffer& left, Position separator, const PageBuffer& right);
  void push_root_down();

  bool try_unlink(const Path& path);
  bool try_merge(PageNo parent_page, std::size_t left_index);
  void pull_root_up();
  void free_and_apply(PageChanges& changes, std::span<WriteGuard> pages) const;

  const Pages& pages_;
  std::scoped_lock<Latch> lock_;
};

}  // namespace sw::tree
