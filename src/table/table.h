// A heap with its run-time list of indexes. Thread-safe.
//
// Writers, HOT, arbiters and cleanup know a table's indexes only through that list, never through
// the catalog. Rows are read with table_scan.h and written with table_writer.h.
#pragma once

#include <atomic>
#include <memory>

#include "heap/row_layout.h"
#include "index/index_cursor.h"
#include "table/table_index.h"

namespace sw {

class Transaction;

// What the catalog stores to open a table again.
struct TableFiles {
  FileId rows = FileId::kNone;
  FileId large_values = FileId::kNone;
};

// Since the database was opened, rolled-back work included.
struct TableActivity {
  std::uint64_t inserted = 0;
  std::uint64_t updated = 0;
  std::uint64_t hot_updated = 0;
  std::uint64_t deleted = 0;
  // An estimate of the versions that cleanup has yet to remove.
  std::uint64_t garbage = 0;
  std::uint64_t cleanups = 0;
};

class Table {
 public:
  TableFiles files() const;
  Persistence persistence() const;
  PageNo page_count() const;
  PageNo large_value_page_count() const;
  TableActivity activity() const;

  const VisibilityMap& visibility_map() const;
  // From 0 to 1, by sampling; for costing index-only scans.
  double all_visible_fraction() const;

  void set_name(const std::string& name);
  // Inserts fill a page to this percentage, and leave the rest for updates.
  void set_fillfactor(int percent);
};

}  // namespace sw
