#include "executor/window/frame_finder.h"

#include <algorithm>

#include "types/builtin_types.h"

namespace sw {

namespace {

constexpr SqlState kInvalidPrecedingOrFollowingSize = sql_state("22013");

// The columns of a row of one value.
constexpr ColumnId kOnlyValue[] = {0};

CompiledFrame::Bound compile_frame_bound(Compiler& compiler, const WindowFrame::Bound& bound) {
  CompiledFrame::Bound compiled{bound.kind, compiler.optional_expr(bound.offset)};
  if (bound.shift != nullptr) {
    compiled.offset_type = bound.offset->type.type;
    compiled.shift.emplace(*bound.shift, bound.shift->parameters[0], compiled.offset_type);
  }
  return compiled;
}

bool has_infinities(const Type& type) { return &type == float8_type() || &type == numeric_type(); }

// Compares with the value that `text` spells.
int compare_with(const Type& type, Value value, std::string_view text, Arena& arena) {
  return type.compare(value, type.parse_text(text, {}, arena));
}

}  // namespace

CompiledFrame::CompiledFrame(Compiler& compiler, const Window& window)
    : unit(window.frame.unit),
      start(compile_frame_bound(compiler, window.frame.start)),
      end(compile_frame_bound(compiler, window.frame.end)) {
  if (!start.shift && !end.shift) return;
  order = window.order_by.front();
  order_value = compiler.expr(order.value);
}

void FrameFinder::restart() {
  offsets_.reset();
  read_offset(code_.start, Edge::kStart);
  read_offset(code_.end, Edge::kEnd);
}

void FrameFinder::read_offset(const CompiledFrame::Bound& bound, Edge edge) {
  if (!bound.offset) return;
  EdgeState& state = state_of(edge);
  state.offset = evaluate_(*bound.offset).copy_to(offsets_);
  const std::string_view which = edge == Edge::kStart ? "starting" : "ending";
  if (state.offset.is_null()) {
    throw SqlError(SqlState::kNullValueNotAllowed,
                   fmt::format("frame {} offset must not be null", which));
  }
  if (!bound.shift) {
    if (state.offset.as_int() >= 0) return;
    throw SqlError(kInvalidPrecedingOrFollowingSize,
                   fmt::format("frame {} offset must not be negative", which));
  }
  const Type& type = *bound.offset_type;
  const bool is_nan =
      has_infinities(type) && compare_with(type, state.offset, "NaN", offsets_) == 0;
  state.is_offset_valid = !is_nan && compare_with(type, state.offset, "0", offsets_) >= 0;
}

void FrameFinder::start_partition() {
  order_values_.clear();
  for (EdgeState* state : {&start_, &end_}) {
    state->cursor = {};
    state->position = 0;
  }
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

  if (bound.shift) return range_edge(limit_at(bound, edge), edge);
  return edge_of(step_away(at, state_of(edge).offset.as_int(), bound.kind == kPreceding));
}

FrameFinder::Limit FrameFinder::limit_at(const CompiledFrame::Bound& bound, Edge edge) {
  const EdgeState& state = state_of(edge);
  const Value key = evaluate_(*code_.order_value);
  if (key.is_null()) return {key};
  if (!state.is_offset_valid) {
    throw SqlError(kInvalidPrecedingOrFollowingSize,
                   "invalid preceding or following size in window function");
  }
  const Type& type = *bound.offset_type;
  const bool is_preceding = bound.kind == WindowFrame::Bound::Kind::kPreceding;
  const bool subtracts = is_preceding != code_.order.descending;
  if (&type == int8_type()) {
    std::int64_t sum = 0;
    const std::int64_t step = subtracts ? -state.offset.as_int() : state.offset.as_int();
    if (__builtin_add_overflow(key.as_int(), step, &sum)) return {key, is_preceding ? -1 : 1};
    return {Value::from_int(sum)};
  }

  Arena& arena = evaluate_.arena();
  const Value limit =
      &type == float8_type()
          ? Value::from_double(key.as_double() + (subtracts ? -1 : 1) * state.offset.as_double())
          : bound.shift->apply(key, state.offset, evaluate_.context());
  const auto is_nan = [&](Value value) { return compare_with(type, value, "NaN", arena) == 0; };
  if (!has_infinities(type) || !is_nan(limit) || is_nan(key)) return {limit};
  // An infinite step back from an infinity may end anywhere, so it leaves no number out.
  const bool is_lowest = (edge == Edge::kStart) != code_.order.descending;
  return {type.parse_text(is_lowest ? "-Infinity" : "Infinity", {}, arena)};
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

std::size_t FrameFinder::range_edge(Limit limit, Edge edge) {
  EdgeState& search = state_of(edge);
  const auto is_before_edge = [&](std::size_t row) {
    Value value;
    search.cursor.read(order_values_, row, kOnlyValue, {&value, 1});
    if (limit.overshoot != 0 && !value.is_null()) return limit.overshoot > 0;
    const int order = compare_in_order(value, limit.value);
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
