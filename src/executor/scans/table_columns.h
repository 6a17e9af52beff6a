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

  // `reader` is a TableScan or a RowFetcher that is on a row.
  template <typename Reader>
  void publish(const Reader& reader, std::span<Value> frame) const {
    publish_values(reader.row(), frame);
    if (wants_identity_) publish_identity(reader.identity(), frame);
  }
  void publish_values(Row row, std::span<Value> frame) const {
    for (const ColumnNo number : numbers_) frame[source_.id_of(number)] = row[number];
  }
  void publish_identity(const RowIdentity& identity, std::span<Value> frame) const;

 private:
  const TableSource& source_;
  const TableEntry& entry_;
  ColumnSet wanted_;
  std::vector<ColumnNo> numbers_;
  bool wants_identity_ = false;
};

}  // namespace sw
