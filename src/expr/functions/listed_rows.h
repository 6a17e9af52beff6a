// For set-returning functions that work out all of their rows at once.
#pragma once

#include <memory>
#include <vector>

#include "expr/function.h"

namespace sw {

// Gives the values of all rows, one row after another. What it allocates from `arena` lasts as long
// as the rows are being read.
using RowLister = std::vector<Value> (*)(const Call& call, Arena& arena);

class ListedRows final : public FunctionRows {
 public:
  ListedRows(RowLister list, const Call& call) : values_(list(call, arena_)) {}

  bool next(std::span<Value> row, EvalContext&) override {
    if (position_ == values_.size()) return false;
    for (Value& value : row) value = values_[position_++];
    return true;
  }

 private:
  Arena arena_;
  std::vector<Value> values_;
  std::size_t position_ = 0;
};

// A SetFunction.
template <RowLister kList>
std::unique_ptr<FunctionRows> listed_rows(const Call& call) {
  return std::make_unique<ListedRows>(kList, call);
}

}  // namespace sw
