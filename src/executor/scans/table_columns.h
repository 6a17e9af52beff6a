// Which of a table's columns a step reads, and where they go in the frame. Immutable.
#pragma once

#include <vector>

#include "catalog/entries/table_entry.h"
#include "executor/runtime/compiler.h"
#include "table/table_scan.h"

namespace sw {

class TableColumns {
 public:
  // Those that are needed so far.
  TableColumns(const TableSource& source, const Compiler& compiler);

  const TableSource& source() const { return source_; }
  const TableEntry& entry() const { return entry_; }
  Table& table() const { return *entry_.table; }
  const ColumnSet& wanted() const { return wanted_; }

  // Moves the scan to its next row, and puts that in the frame.
  bool publish_next(TableScan& scan, std::span<Value> frame) const {
    if (!scan.next_into(frame.subspan(source_.first_id))) return false;
    if (wants_identity_) publish_identity(scan.identity(), frame);
    return true;
  }
  void publish(const RowFetcher& fetcher, std::span<Value> frame) const {
    publish_values(fetcher.row(), frame);
    if (wants_identity_) publish_identity(fetcher.identity(), frame);
  }
  void publish_values(Row row, std::span<Value> frame) const {
    for (const ColumnNo number : numbers_) frame[source_.id_of(number)] = row[number];
  }
  void publish_identity(const RowIdentity& identity, std::span<Value> frame) const;
  void publish_xmax(TxnId xmax, std::span<Value> frame) const;

 private:
  const TableSource& source_;
  const TableEntry& entry_;
  ColumnSet wanted_;
  std::vector<ColumnNo> numbers_;
  bool wants_identity_ = false;
};

}  // namespace sw
