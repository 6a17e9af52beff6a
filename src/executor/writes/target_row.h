// The row of a table that a step is about to change or lock, as it stands in the frame.
//
// Under READ COMMITTED the step moves on to a newer version, and RETURNING shows a new one. Both
// overwrite the scan's columns, which a join may still need for its next row; restore() puts them
// back.
#pragma once

#include <optional>

#include "executor/runtime/runtime.h"
#include "executor/scans/table_columns.h"

namespace sw {

class TargetRow {
 public:
  TargetRow(const TableColumns& columns, Runtime& runtime) : columns_(columns), runtime_(runtime) {}

  std::span<Value> frame() const { return runtime_.frame(); }
  Tid tid() const;
  // One for each column of the table; only the needed ones are set.
  Row values() const { return frame_slice().first(columns_.source().column_count); }
  // Puts a version that a writer has just named in the frame.
  void move_to(Tid version);
  // Puts a row that this transaction has just written in the frame.
  void show_written(Row row, Tid tid, bool has_xmax);
  // Shows that this transaction has just replaced or deleted the version in the frame.
  void show_ended();
  // Precedes moving the input on.
  void restore();
  // Ends a run.
  void forget() noexcept;

 private:
  std::span<Value> frame_slice() const;
  void save();

  const TableColumns& columns_;
  Runtime& runtime_;
  std::span<Value> saved_;
  bool is_saved_ = false;
  // Few statements need this.
  std::unique_ptr<RowFetcher> fetcher_;
};

}  // namespace sw
