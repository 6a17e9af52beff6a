// The rows that a statement has produced and its program has yet to read. Not thread-safe.
//
// A batch of them is in memory, and any more wait in a store that spills. Values are put into their
// public form as they come, while the statement's transaction can still resolve names.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <sapwood/error.h>
#include <sapwood/value.h>

#include "engine/statements/prepared_statement.h"
#include "engine/statements/stored_result.h"

namespace sw {

class RowBuffer : public RowSink {
 public:
  static constexpr std::size_t kBatchRows = 64;

  explicit RowBuffer(SessionState& session) : session_(session) {}

  // Null is a statement that returns no rows. Requires: it is new or cleared.
  void set_columns(ResultColumns columns) { columns_ = std::move(columns); }
  // Forgets everything but a little memory.
  void clear();
  void add_row(Row row) override;
  // next() will throw it after the last row.
  void end_with(const sapwood::Error& failure) { failure_ = failure; }

  // Returns false if it holds no further row, though more may then be added.
  bool next();

  std::size_t column_count() const { return columns_ == nullptr ? 0 : columns_->size(); }
  const ResultColumn& column(std::size_t index) const;
  std::size_t find_column(std::string_view name) const;
  sapwood::Value value(std::size_t index) const;

 private:
  void clear_batch();
  void add_to_batch(Row row);

  SessionState& session_;
  ResultColumns columns_;

  Arena arena_;
  std::vector<Value> batch_;
  std::size_t batch_rows_ = 0;
  // The current row counts from one. Zero is none.
  std::size_t position_ = 0;

  std::unique_ptr<StoredResult> overflow_;
  std::uint64_t overflow_position_ = 0;
  std::optional<sapwood::Error> failure_;

  std::vector<Value> converted_;
  Arena converted_arena_;
};

}  // namespace sw
