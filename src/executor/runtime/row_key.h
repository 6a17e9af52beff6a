// Expressions whose values make one byte key, by which rows are sorted, grouped or joined.
// Immutable. Equal values of one key family get equal bytes, and NULL equals NULL.
#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "executor/runtime/compiler.h"
#include "executor/runtime/runtime.h"
#include "sort/short_bytes.h"
#include "types/key_encoding.h"

namespace sw {

// The bytes of one row's key, in space that is used again for the next.
class KeyBuffer {
 public:
  Bytes bytes() const { return {storage_.data(), size_}; }
  bool empty() const { return size_ == 0; }
  bool operator==(const KeyBuffer& other) const { return same_keys(bytes(), other.bytes()); }

  void clear() { size_ = 0; }
  void swap(KeyBuffer& other) noexcept {
    storage_.swap(other.storage_);
    std::swap(size_, other.size_);
  }

  void append(const KeyColumn& column, Value value) {
    if (value.is_null() || !column.type->orders_as_integer()) {
      append_any(column, value);
      return;
    }
    if (storage_.size() < size_ + kMaxIntegerKeyBytes) storage_.resize(size_ + kMaxIntegerKeyBytes);
    // These keys are never decoded, so any reversal of the order will do.
    const std::int64_t number = column.descending ? ~value.as_int() : value.as_int();
    size_ += write_integer_key(number, storage_.data() + size_);
  }

 private:
  void append_any(const KeyColumn& column, Value value);

  std::string storage_;
  std::size_t size_ = 0;
};

class RowKey {
 public:
  RowKey(Compiler& compiler, std::span<const SortKey> keys);
  RowKey(Compiler& compiler, std::span<const ExprPtr> values);
  RowKey(Compiler& compiler, std::span<const ComputedColumn> columns);

  // Replaces `out` with the current row's key, and returns whether no value is NULL.
  bool encode(Evaluator& evaluate, KeyBuffer& out) const {
    out.clear();
    bool has_null = false;
    for (const Part& part : parts_) {
      const Value value = evaluate(part.value);
      has_null |= value.is_null();
      out.append(part.column, value);
    }
    return !has_null;
  }
  bool empty() const { return parts_.empty(); }

 private:
  struct Part {
    CompiledExpr value;
    KeyColumn column;
  };

  void add(Compiler& compiler, const SortKey& key);

  std::vector<Part> parts_;
};

}  // namespace sw
