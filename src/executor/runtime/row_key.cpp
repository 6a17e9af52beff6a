#include "executor/runtime/row_key.h"

namespace sw {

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

bool RowKey::encode(Evaluator& evaluate, std::string& out) const {
  out.clear();
  bool has_null = false;
  for (const Part& part : parts_) {
    const Value value = evaluate(part.value);
    has_null |= value.is_null();
    append_key_column(part.column, value, out);
  }
  return !has_null;
}

}  // namespace sw
