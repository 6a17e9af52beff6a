// Reading a table's rows. Neither class holds a latch between calls, or is thread-safe.
//
// A row has one value for each column of the layout; those that were not asked for are NULL. It
// stays valid until the next call that moves to another row. The table, the layout and the snapshot
// must outlive the reader.
#pragma once

#include <memory>
#include <string>

#include "heap/row_codec.h"
#include "heap/visible_page.h"
#include "table/table.h"

namespace sw {

// The system columns of the current row.
struct RowIdentity {
  Tid tid;
  TxnId xmin = TxnId::kNone;
  TxnId xmax = TxnId::kNone;
};

// Visits the visible rows in page order, and checks for interrupts at each page.
class TableScan {
 public:
  TableScan(Table& table, const RowLayout& layout, const ColumnSet& wanted,
            const Snapshot& snapshot);

  // Starts again, on the pages from `first` up to `end` only.
  void restart(PageNo first = 0, PageNo end = kNoPage);
  bool next();
  // Like next(), but sets the wanted columns of `row` and not those of row().
  bool next_into(std::span<Value> row) {
    if (!advance()) return false;
    decoder_.decode_into(page_->image(current_), row);
    return true;
  }

  Row row() const { return decoder_.row(); }
  RowIdentity identity() const;

 private:
  bool advance() {
    if (remaining_.empty() && !load_page()) return false;
    current_ = remaining_.front();
    remaining_ = remaining_.subspan(1);
    return true;
  }
  // Moves to the next page that has a visible row.
  bool load_page();

  const Heap& heap_;
  const Snapshot& snapshot_;
  RowDecoder decoder_;
  const std::unique_ptr<VisiblePage> page_;
  // What is left of the current page, and the entry before that.
  std::span<const VisiblePage::Entry> remaining_;
  VisiblePage::Entry current_{};
  PageNo next_page_ = 0;
  PageNo end_page_ = 0;
};

class RowFetcher {
 public:
  enum class Found { kVisible, kInvisible, kDeadToAll };

  RowFetcher(Table& table, const RowLayout& layout, const ColumnSet& wanted,
             const Snapshot& snapshot);

  // Reads the visible version, if any, of the chain that an index entry points at.
  Found fetch_root(Tid root);
  // Reads the version at `tid` if there is one and it is visible. Any TID may be given.
  bool fetch_visible(Tid tid);
  // The same, or else the visible version that updates have made of it. Requires: a snapshot of
  // this session that is still held has seen the version at `tid`, or an earlier one of its row.
  bool fetch_successor(Tid tid);
  // Reads a version that TableWriter has just named, even if it is newer than the snapshot.
  void fetch_version(Tid tid);

  Row row() const { return decoder_.row(); }
  RowIdentity identity() const { return identity_; }
  void forget_row() { decoder_.forget_row(); }

 private:
  void take(ReadGuard page, SlotNo slot);

  const Heap& heap_;
  const Snapshot& snapshot_;
  RowDecoder decoder_;
  std::string image_;
  RowIdentity identity_;
};

}  // namespace sw
