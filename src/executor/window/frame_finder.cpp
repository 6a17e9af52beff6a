#include "executor/window/frame_finder.h"

#include <algorithm>

#include "expr/cast.h"

namespace sw {

namespace {

// The columns of a row of one value.
constexpr ColumnId kOnlyValue[] = {0};

CompiledFrame::Bound compile_frame_bound(Compiler& compiler, const WindowFrame::Bound& bound) {
  return {bound.kind, compiler.optional_expr(bound.offset), compiler.optional_expr(bound.limit)};
}

}  // namespace

CompiledFrame::CompiledFrame(Compiler& compiler, const Window& window)
    : unit(window.frame.unit),
      start(compile_frame_bound(compiler, window.frame.start)),
      end(compile_frame_bound(compiler, window.frame.end)) {
  const ExprPtr& limit = start.limit ? window.frame.start.limit : window.frame.end.limit;
  if (limit == nullptr) return;
  order = window.order_by.front();
  // A date plus an interval is a timestamp.
  if (order.value->type.type->key_family() != limit->type.type->key_family()) {
    order.value = make_cast(order.value, {limit->type.type}, false);
  }
  order_value = compiler.expr(order.value);
}

void FrameFinder::start_partition() {
  order_values_.clear();
  start_search_ = {};
  end_search_ = {};
}

void FrameFinder::note_row() {
  if (!code_.order_value) return;
  evaluate_.reset();
  const Value value = evaluate_(*code_.order_value);
  order_values_.add(kOnlyValue, {&value, 1});
}

RowSpan FrameFinder::find(const WindowPosition& at) {
  evaluate_.reset();
  const std::size_t begin = find_edge(code_.start, Edge::kStart, at);
  return {begin, std::max(begin, find_edge(code_.end, Edge::kEnd, at))};
}

std::size_t FrameFinder::find_edge(const CompiledFrame::Bound& bound, Edge edge,
                                   const WindowPosition& at) {
  using enum WindowFrame::Bound::Kind;
  if (bound.kind == kUnboundedPreceding) return 0;
  if (bound.kind == kUnboundedFollowing) return partition_.size();
  const auto edge_of = [&](RowSpan span) { return edge == Edge::kStart ? span.begin : span.end; };
  if (bound.kind == kCurrentRow) return edge_of(step_away(at, 0, false));

  const std::string_view which = edge == Edge::kStart ? "starting" : "ending";
  const Value offset = evaluate_(*bound.offset);
  if (offset.is_null()) {
    throw SqlError(SqlState::kNullValueNotAllowed,
                   fmt::format("frame {} offset must not be null", which));
  }
  if (!bound.limit) {
    if (offset.as_int() < 0) {
      throw SqlError(SqlState::kInvalidPrecedingOrFollowingSize,
                     fmt::format("frame {} offset must not be negative", which));
    }
    return edge_of(step_away(at, offset.as_int(), bound.kind == kPreceding));
  }
  const Value limit = evaluate_(*bound.limit);
  const int side = compare_in_order(limit, evaluate_(*code_.order_value));
  if (bound.kind == kPreceding ? side > 0 : side < 0) {
    throw SqlError(SqlState::kInvalidPrecedingOrFollowingSize,
                   "invalid preceding or following size in window function");
  }
  return range_edge(limit, edge);
}

RowSpan FrameFinder::step_away(const WindowPosition& at, std::uint64_t offset,
                               bool is_preceding) const {
  const bool by_rows = code_.unit == WindowFrame::Unit::kRows;
  const std::size_t from = by_rows ? at.row : at.group;
  const std::size_t count = by_rows ? partition_.size() : partition_.group_count();
  if (is_preceding && offset > from) return {0, 0};
  if (!is_preceding && offset >= count - from) return {partition_.size(), partition_.size()};
  const std::size_t to = is_preceding ? from - offset : from + offset;
  return by_rows ? RowSpan{to, to + 1} : partition_.group(to);
}

std::size_t FrameFinder::range_edge(Value limit, Edge edge) {
  EdgeSearch& search = edge == Edge::kStart ? start_search_ : end_search_;
  const auto is_before_edge = [&](std::size_t row) {
    Value value;
    search.cursor.read(order_values_, row, kOnlyValue, {&value, 1});
    const int order = compare_in_order(value, limit);
    return edge == Edge::kStart ? order < 0 : order <= 0;
  };
  std::size_t& position = search.position;
  while (position > 0 && !is_before_edge(position - 1)) --position;
  while (position < partition_.size() && is_before_edge(position)) ++position;
  return position;
}

int FrameFinder::compare_in_order(Value left, Value right) const {
  if (left.is_null() || right.is_null()) {
    const int nulls_last = int{left.is_null()} - int{right.is_null()};
    return code_.order.nulls_first ? -nulls_last : nulls_last;
  }
  const Type& type = *code_.order.value->type.type;
  return code_.order.descending ? type.compare(right, left) : type.compare(left, right);
}

}  // namespace sw
