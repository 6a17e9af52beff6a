// Finds each row's frame.
#pragma once

#include <optional>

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
  FrameFinder(const CompiledFrame& code, WindowPartition& partition, Runtime& runtime)
      : code_(code), partition_(partition), evaluate_(runtime), order_values_(runtime) {}

  void start_partition();
  // Each row of the partition passes through the runtime's frame, in order, before any find().
  void note_row();
  // Requires: that row is in the runtime's frame again.
  RowSpan find(const WindowPosition& at);

 private:
  enum class Edge { kStart, kEnd };

  // An edge moves little from row to row, so the search for it begins where the last one ended.
  struct EdgeSearch {
    RowCursor cursor;
    std::size_t position = 0;
  };

  std::size_t find_edge(const CompiledFrame::Bound& bound, Edge edge, const WindowPosition& at);
  // The rows or the group that is `offset` away; empty at the partition's ends if there is none.
  RowSpan step_away(const WindowPosition& at, std::uint64_t offset, bool is_preceding) const;
  // The start or the end of the rows whose sort key equals the limit.
  std::size_t range_edge(Value limit, Edge edge);
  int compare_in_order(Value left, Value right) const;

  const CompiledFrame& code_;
  WindowPartition& partition_;
  Evaluator evaluate_;
  RowStore order_values_;
  EdgeSearch start_search_;
  EdgeSearch end_search_;
};

}  // namespace sw
