// Collects rows, and inserts them many at a time. Rows that are never flushed are not inserted.
#pragma once

#include <vector>

#include "table/table_writer.h"

namespace sw {

class InsertBatch {
 public:
  explicit InsertBatch(TableWriter& writer) : writer_(writer) {}

  // Copies the row, and flushes if the batch is full.
  void add(Row row) {
    for (const Value value : row) values_.push_back(value.copy_to(memory_));
    // Rows of no columns could not be counted in the batch.
    if (row.empty()) writer_.insert(row);
    if (values_.size() >= kMaxValues || memory_.reserved_bytes() >= kMaxBytes) flush();
  }

  void flush() {
    if (!values_.empty()) writer_.insert_many(values_);
    values_.clear();
    memory_.reset();
  }

 private:
  static constexpr std::size_t kMaxValues = 8192;
  static constexpr std::size_t kMaxBytes = 256 * kKiB;

  TableWriter& writer_;
  std::vector<Value> values_;
  Arena memory_;
};

}  // namespace sw
