// A heap with its run-time list of indexes. Thread-safe.
//
// Writers, HOT, arbiters and cleanup know a table's indexes only through that list, never through
// the catalog. Rows are read with table_scan.h and written with table_writer.h.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "heap/row_layout.h"
#include "index/index_cursor.h"
#include "table/table_activity.h"
#include "table/table_index.h"
#include "txn/lock_mode.h"

namespace sw {

class Heap;
class PageMaps;
class Storage;
class Transaction;

// What the catalog stores to open a table again.
struct TableFiles {
  FileId rows = FileId::kNone;
  FileId large_values = FileId::kNone;
};

// Immutable; attaching or detaching an index publishes a new one.
struct IndexList {
  std::vector<std::shared_ptr<TableIndex>> entries;
  // Those that any entry reads.
  ColumnSet indexed_columns;
  // Those that a foreign key could refer to.
  ColumnSet key_columns;

  // Whether some build is between the start of its scan and the opening of its index.
  bool pins_roots() const;
};

// What cleanup remembers of a table between passes.
struct CleanupState {
  // Held for the length of a pass, and by whoever drops the table's files.
  std::timed_mutex mutex;
  std::atomic<bool> is_dropped{false};
  // Aborted transactions up to this sequence have left no mark on the table.
  std::atomic<std::uint64_t> aborts_settled{0};
  // What the last pass had to leave, and the transaction whose end it was waiting to see.
  std::atomic<std::uint64_t> leftovers{0};
  std::atomic<TxnId> leftovers_wait_for{TxnId::kNone};
  // The horizon's version when that pass began.
  std::atomic<std::uint64_t> horizon_version{0};
};

class Table : private VisibilityMap {
 public:
  Table(Storage& storage, PageMaps& maps, std::shared_ptr<DataFile> rows,
        std::shared_ptr<DataFile> large_values);
  ~Table() override;

  TableFiles files() const;
  Persistence persistence() const;
  PageNo page_count() const;
  PageNo large_value_page_count() const;
  TableActivity activity() const { return counters_.read(); }

  const VisibilityMap& visibility_map() const { return *this; }
  // From 0 to 1, by sampling; for costing index-only scans.
  double all_visible_fraction() const;

  void set_name(const std::string& name);
  // Inserts fill a page to this percentage, and leave the rest for updates.
  void set_fillfactor(int percent);

  // What follows is for the table's own code.

  std::string name() const;
  Storage& storage() const { return storage_; }
  Heap& rows() const { return *rows_; }
  Heap& chunks() const { return *chunks_; }
  ActivityCounters& counters() { return counters_; }
  CleanupState& cleanup_state() { return cleanup_state_; }

  // A writer locks this before it reads the index list, so a builder that attaches an index and
  // then outwaits the holders knows that every later write sees it.
  LockTag writer_tag() const;
  std::shared_ptr<const IndexList> indexes() const;
  // Whether that would return this one. It writes to no shared memory.
  bool has_index_list(const IndexList* list) const { return list == latest_list_.load(); }
  void attach(std::shared_ptr<TableIndex> index);
  // Closes the index, takes it off the list and drops its file.
  void remove_index(TableIndex& index) noexcept;

 private:
  bool is_all_visible(PageNo page) const override;
  void edit_indexes(FunctionRef<void(std::vector<std::shared_ptr<TableIndex>>&)> edit);

  Storage& storage_;
  const std::unique_ptr<Heap> rows_;
  const std::unique_ptr<Heap> chunks_;
  ActivityCounters counters_;
  CleanupState cleanup_state_;

  // Guards what follows.
  mutable Latch latch_;
  std::string name_;
  std::shared_ptr<const IndexList> indexes_;
  // The same, for reading without the latch.
  std::atomic<const IndexList*> latest_list_{indexes_.get()};
};

}  // namespace sw
