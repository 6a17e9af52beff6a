// Expressions whose values make one byte key, by which rows are sorted, grouped or joined.
// Immutable. Equal values of one key family get equal bytes, and NULL equals NULL.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "executor/runtime/compiler.h"
#include "executor/runtime/runtime.h"
#include "types/key_encoding.h"

namespace sw {

class RowKey {
 public:
  RowKey(Compiler& compiler, std::span<const SortKey> keys);
  RowKey(Compiler& compiler, std::span<const ExprPtr> values);
  RowKey(Compiler& compiler, std::span<const ComputedColumn> columns);

  // Replaces `out` with the current row's key, and returns whether no value is NULL.
  bool encode(Evaluator& evaluate, std::string& out) const;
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
