// An open generalized search tree. docs/internals/gist.md explains the design.
//
// Invariants:
//  1. A downlink's cover includes every entry of its child.
//  2. An entry leaves its node only for a new right neighbour, in a numbered split.
//  3. Every WAL record leaves a complete tree.
//
// Latch order: the structure latch, nodes from the top, the meta page, free pages.
#pragma once

#include <atomic>
#include <memory>
#include <string>

#include "base/latch.h"
#include "index/gist/columns.h"
#include "index/gist/pages.h"
#include "index/index.h"

namespace sw::gist {

inline int fillfactor_of(const IndexOptions& options) { return options.fillfactor.value_or(90); }

class GistIndex final : public Index {
 public:
  GistIndex(BufferPool& pool, std::shared_ptr<DataFile> file, std::string name,
            const IndexShape& shape);

  void insert(Row values, Tid root, InsertHints& hints) override;
  std::unique_ptr<IndexCursor> open_cursor(const CursorOptions& options) override;
  void remove(const DeadTids& dead, const Interrupt& interrupt) override;
  IndexStatistics check(FunctionRef<bool(Tid)> is_dead, const Interrupt& interrupt) override;
  bool contains(Row values, Tid root) override;
  void configure(std::string name, const IndexOptions& options) override;

 private:
  Cover cover_of_row(Bytes key, Tid root) const;
  // Empty unless covers that include `incoming` lead to a leaf with room.
  WriteGuard find_ready_leaf(const Cover& incoming, std::size_t entry_bytes) const;
  // Goes on into what has split off since `known`. Returns false if the page is the root, and is
  // no longer a leaf.
  bool remove_from_leaf(PageNo page, SplitNumber known, const DeadTids& dead);
  void check_downlink(Trail trail) const;

  Pages pages_;
  Columns columns_;
  Latch structure_latch_;
  std::atomic<int> fillfactor_;
};

}  // namespace sw::gist
