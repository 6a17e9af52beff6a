// Finds each row's frame.
#pragma once

#include <optional>
#include <vector>

#include "executor/runtime/compiler.h"
#include "executor/runtime/runtime.h"
#include "executor/window/window_partition.h"

namespace sw {

// Immutable.
struct CompiledFrame {
  struct Bound {
    WindowFrame::Bound::Kind kind = WindowFrame::Bound::Kind::kCurrentRow;
    std::optional<CompiledExpr> offset;
    std::optional<CompiledExpr> limit;
  };

  CompiledFrame(Compiler& compiler, const Window& window);

  WindowFrame::Unit unit;
  Bound start;
  Bound end;
  // For RANGE with an offset: the window's one sort key, in the type of the limits.
  SortKey order;
  std::optional<CompiledExpr> order_value;
};

class FrameFinder {
 public:
  FrameFinder(const CompiledFrame& code, const WindowPartition& partition, Runtime& runtime)
      : code_(code), partition_(partition), evaluate_(runtime) {}

  void start_partition();
  // Each row of the partition passes through the runtime's frame, in order, before any find().
  void note_row();
  // Requires: that row is in the runtime's frame again.
  RowSpan find(std::size_t row);

 private:
  enum class Edge { kStart, kEnd };

  std::size_t find_edge(const CompiledFrame::Bound& bound, Edge edge, std::size_t row);
  // The rows or the group that is `offset` away; empty at the partition's ends if there is none.
  RowSpan step_away(std::size_t row, std::uint64_t offset, bool is_preceding) const;
  // The rows whose sort key equals the limit.
  RowSpan range_at(Value limit) const;
  int compare_in_order(Value left, Value right) const;

  const CompiledFrame& code_;
  const WindowPartition& partition_;
  Evaluator evaluate_;
  Arena order_memory_;
  std::vector<Value> order_values_;
};

}  // namespace sw
