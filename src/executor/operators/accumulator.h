// Feeds rows to the aggregate calls of one node. A group's states are one block of bytes.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "executor/runtime/row_key.h"
#include "expr/aggregate.h"
#include "sort/sorter.h"

namespace sw {

std::unique_ptr<Aggregate> make_aggregate_for(const Function& function,
                                              std::span<const ExprPtr> args);

// Immutable.
struct CompiledAggregates {
  struct Call {
    ColumnId id = 0;
    std::unique_ptr<Aggregate> aggregate;
    std::size_t state_offset = 0;
    std::vector<CompiledExpr> args;
    std::optional<CompiledExpr> filter;
    // Empty unless there is ORDER BY or DISTINCT, for which the arguments are sorted first.
    RowKey order;
    bool distinct = false;
  };

  CompiledAggregates(Compiler& compiler, std::span<const AggregateCall> bound);

  std::vector<Call> calls;
  std::size_t state_bytes = 0;
  std::size_t max_args = 0;
};

// If a call sorts its arguments, each group must be finished before the next is started.
class Accumulator {
 public:
  Accumulator(const CompiledAggregates& code, Runtime& runtime);

  // Adds the frame's row. A group's states start as zeros.
  void add(char* states);
  // Puts the results in the frame.
  void finish(char* states);

  // Holds what the states refer to, and anything else that its user wants to last as long.
  Arena& memory() { return memory_; }

 private:
  void set_aside(std::size_t call, Row args);
  void add_sorted(std::size_t call, char* state);

  const CompiledAggregates& code_;
  Evaluator evaluate_;
  std::span<Value> args_;
  Arena memory_;
  // By call; empty if none sorts.
  std::vector<std::optional<Sorter>> sorters_;
  KeyBuffer key_;
  std::string last_key_;
  std::string payload_;
};

}  // namespace sw
