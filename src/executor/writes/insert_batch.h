// Collects rows, to write many at a time.
#pragma once

#include <vector>

#include "table/table_writer.h"

namespace sw {

// Copies of whole rows, one after another.
class RowBatch {
 public:
  void add(Row row) {
    for (const Value value : row) values_.push_back(value.copy_to(memory_));
  }

  void clear() {
    values_.clear();
    memory_.reset();
  }

  Row values() const { return values_; }
  bool is_full() const {
    return values_.size() >= kMaxValues ||
           (!values_.empty() && memory_.reserved_bytes() >= kMaxBytes);
  }

 private:
  static constexpr std::size_t kMaxValues = 8192;
  static constexpr std::size_t kMaxBytes = 256 * kKiB;

  std::vector<Value> values_;
  Arena memory_;
};

// Rows that are never flushed are not inserted.
class InsertBatch {
 public:
  explicit InsertBatch(TableWriter& writer) : writer_(writer) {}

  // Copies the row, and flushes if the batch is full.
  void add(Row row) {
    rows_.add(row);
    // Rows of no columns could not be counted in the batch.
    if (row.empty()) writer_.insert(row);
    if (rows_.is_full()) flush();
  }

  bool is_empty() const { return rows_.values().empty(); }

  void flush() {
    if (!is_empty()) writer_.insert_many(rows_.values());
    rows_.clear();
  }

 private:
  TableWriter& writer_;
  RowBatch rows_;
};

}  // namespace sw
