#include "api/row_buffer.h"

#include <algorithm>
#include <utility>

#include "api/conversions.h"
#include "engine/session_state.h"
#include "storage/storage.h"

namespace sw {

void RowBuffer::clear() {
  columns_.reset();
  clear_batch();
  converted_arena_.reset();
  overflow_.reset();
  overflow_position_ = 0;
  failure_.reset();
}

void RowBuffer::add_row(Row row) {
  converted_arena_.reset();
  converted_.assign(row.begin(), row.end());
  for (std::size_t i = 0; i < row.size(); ++i) {
    const Type& type = *(*columns_)[i].type.type;
    if (row[i].is_null() || is_held_as_public(type)) continue;
    const std::string text = to_text(type, row[i], session_.format_context());
    converted_[i] = Value::from_bytes(converted_arena_.copy(text));
  }

  if (overflow_ == nullptr) {
    if (batch_rows_ < kBatchRows) return add_to_batch(converted_);
    overflow_ = std::make_unique<StoredResult>(row.size(), session_.database.storage().temp_space(),
                                               session_.settings.values().work_mem_bytes);
  }
  overflow_->add_row(converted_);
}

bool RowBuffer::next() {
  if (position_ == batch_rows_) {
    clear_batch();
    if (overflow_ != nullptr && overflow_position_ < overflow_->size()) {
      add_to_batch(overflow_->row(overflow_position_));
      ++overflow_position_;
    } else if (failure_) {
      throw *failure_;
    } else {
      return false;
    }
  }
  ++position_;
  return true;
}

const ResultColumn& RowBuffer::column(std::size_t index) const {
  if (index < column_count()) return (*columns_)[index];
  throw SqlError(SqlState::kUndefinedColumn, fmt::format("the result has no column {}", index))
      .detail(fmt::format("It has {}, which count from zero.", column_count()));
}

std::size_t RowBuffer::find_column(std::string_view name) const {
  std::optional<std::size_t> found;
  for (std::size_t index = 0; index < column_count(); ++index) {
    if ((*columns_)[index].name != name) continue;
    if (found) {
      throw SqlError(SqlState::kAmbiguousColumn,
                     fmt::format("the result has several columns named \"{}\"", name));
    }
    found = index;
  }
  if (found) return *found;
  throw SqlError(SqlState::kUndefinedColumn, fmt::format("the result has no column \"{}\"", name));
}

sapwood::Value RowBuffer::value(std::size_t index) const {
  const PublicKind kind = public_kind(*column(index).type.type);
  if (position_ == 0) {
    throw SqlError(SqlState::kInvalidCursorState, "there is no current row")
        .hint("Read a row only after next() has returned true.");
  }
  return public_value(batch_[(position_ - 1) * column_count() + index], kind);
}

void RowBuffer::clear_batch() {
  arena_.reset();
  batch_.clear();
  batch_rows_ = 0;
  position_ = 0;
}

void RowBuffer::add_to_batch(Row row) {
  for (const Value value : row) batch_.push_back(value.copy_to(arena_));
  ++batch_rows_;
}

}  // namespace sw
