// Finds each row's frame.
#pragma once

#include <optional>

#include "executor/runtime/compiler.h"
#include "executor/runtime/runtime.h"
#include "executor/window/window_partition.h"
#include "expr/steps/step.h"

namespace sw {

// Immutable.
struct CompiledFrame {
  struct Bound {
    WindowFrame::Bound::Kind kind = WindowFrame::Bound::Kind::kCurrentRow;
    std::optional<CompiledExpr> offset;
    // For RANGE with an offset.
    std::optional<BinaryOperator> shift;
    const Type* offset_type = nullptr;
  };

  CompiledFrame(Compiler& compiler, const Window& window);

  WindowFrame::Unit unit;
  Bound start;
  Bound end;
  // For RANGE with an offset: the window's one sort key, in the type that is shifted.
  SortKey order;
  std::optional<CompiledExpr> order_value;
};

class FrameFinder {
 public:
  FrameFinder(const CompiledFrame& code, WindowPartition& partition, Runtime& runtime)
      : code_(code), partition_(partition), evaluate_(runtime), order_values_(runtime) {}

  // Evaluates the offsets, which then hold for every row.
  void restart();
  void start_partition();
  // Each row of the partition passes through the runtime's frame, in order, before any find().
  void note_row();
  // Requires: that row is in the runtime's frame again.
  RowSpan find(const WindowPosition& at);

 private:
  enum class Edge { kStart, kEnd };

  struct EdgeState {
    Value offset;
    bool is_offset_valid = true;
    // An edge moves little from row to row, so the search for it begins where the last one ended.
    RowCursor cursor;
    std::size_t position = 0;
  };

  // The sort key's value at a bound of RANGE.
  struct Limit {
    Value value;
    // Negative if the bound comes before every value of the type, and positive if after.
    int overshoot = 0;
  };

  EdgeState& state_of(Edge edge) { return edge == Edge::kStart ? start_ : end_; }
  void read_offset(const CompiledFrame::Bound& bound, Edge edge);
  Limit limit_at(const CompiledFrame::Bound& bound, Edge edge);
  std::size_t find_edge(const CompiledFrame::Bound& bound, Edge edge, const WindowPosition& at);
  // The rows or the group that is `offset` away; empty at the partition's ends if there is none.
  RowSpan step_away(const WindowPosition& at, std::uint64_t offset, bool is_preceding) const;
  // The start or the end of the rows whose sort key equals the limit.
  std::size_t range_edge(Limit limit, Edge edge);
  int compare_in_order(Value left, Value right) const;

  const CompiledFrame& code_;
  WindowPartition& partition_;
  Evaluator evaluate_;
  RowStore order_values_;
  Arena offsets_;
  EdgeState start_;
  EdgeState end_;
};

}  // namespace sw
