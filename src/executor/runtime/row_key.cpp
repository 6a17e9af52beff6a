#include "executor/runtime/row_key.h"

namespace sw {

void KeyBuffer::append_any(const KeyColumn& column, Value value) {
  storage_.erase(size_);
  append_key_column(column, value, storage_);
  size_ = storage_.size();
}

RowKey::RowKey(Compiler& compiler, std::span<const SortKey> keys) {
  for (const SortKey& key : keys) add(compiler, key);
}

RowKey::RowKey(Compiler& compiler, std::span<const ExprPtr> values) {
  for (const ExprPtr& value : values) add(compiler, {.value = value});
}

RowKey::RowKey(Compiler& compiler, std::span<const ComputedColumn> columns) {
  for (const ComputedColumn& column : columns) add(compiler, {.value = column.value});
}

void RowKey::add(Compiler& compiler, const SortKey& key) {
  const Type* type = key.value->type.type;
  if (!type->is_ordered()) {
    throw SqlError(
        SqlState::kUndefinedFunction,
        fmt::format("could not identify an equality operator for type {}", type->display_name()));
  }
  parts_.push_back({compiler.expr(key.value), {type, key.descending, key.nulls_first}});
}

}  // namespace sw
