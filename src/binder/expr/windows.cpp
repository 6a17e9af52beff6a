// Window calls, and the windows that they run over.
#include <algorithm>
#include <array>

#include "base/sql_error.h"
#include "binder/expr/expr_binder.h"
#include "binder/expr/sameness.h"

namespace sw {
namespace {

SqlError windowing_error(std::string message, int offset) {
  return SqlError(SqlState::kWindowingError, std::move(message)).at(offset);
}

const ast::Window& find_named_window(std::span<const ast::Window> windows, const std::string& name,
                                     int offset) {
  const auto found = std::ranges::find(windows, name, &ast::Window::name);
  if (found != windows.end()) return *found;
  throw SqlError(SqlState::kUndefinedObject, fmt::format("window \"{}\" does not exist", name))
      .at(offset);
}

void check_window_extension(const ast::Window& window, const ast::Window& base, bool is_ordered) {
  if (!window.partition_by.empty()) {
    throw windowing_error(
        fmt::format("cannot override PARTITION BY clause of window \"{}\"", base.name),
        window.offset);
  }
  if (!window.order_by.empty() && is_ordered) {
    throw windowing_error(
        fmt::format("cannot override ORDER BY clause of window \"{}\"", base.name), window.offset);
  }
  if (base.frame) {
    throw windowing_error(
        fmt::format("cannot copy window \"{}\" because it has a frame clause", base.name),
        window.offset);
  }
}

// The type of n in RANGE n PRECEDING, and the type in which the bound is computed.
struct RangeArithmetic {
  const Type* offset = nullptr;
  const Type* key = nullptr;
};

RangeArithmetic range_arithmetic_for(const Type& key, int offset) {
  switch (key.oid()) {
    case type_oid::kInt2:
    case type_oid::kInt4:
    case type_oid::kInt8:
      return {int8_type(), int8_type()};
    case type_oid::kFloat4:
    case type_oid::kFloat8:
      return {float8_type(), float8_type()};
    case type_oid::kNumeric:
      return {numeric_type(), numeric_type()};
    case type_oid::kDate:
      return {interval_type(), timestamp_type()};
    case type_oid::kTimestamp:
    case type_oid::kTimestamptz:
    case type_oid::kInterval:
      return {interval_type(), &key};
    default:
      throw SqlError(
          SqlState::kFeatureNotSupported,
          fmt::format("RANGE with offset PRECEDING/FOLLOWING is not supported for column type {}",
                      key.display_name()))
          .at(offset);
  }
}

}  // namespace

WindowFrame::Bound ExprBinder::bind_frame_bound(const ast::FrameBound& syntax,
                                                const Window& window) {
  WindowFrame::Bound bound{.kind = static_cast<WindowFrame::Bound::Kind>(syntax.kind)};
  if (syntax.distance == nullptr) return bound;
  if (window.frame.unit != WindowFrame::Unit::kRange) {
    const bool is_rows = window.frame.unit == WindowFrame::Unit::kRows;
    bound.offset = ExprBinder(scope_, is_rows ? clause::kFrameRows : clause::kFrameGroups)
                       .bind_row_independent(*syntax.distance, *int8_type());
    return bound;
  }

  const int offset = start_of(*syntax.distance);
  const SortKey& key = window.order_by.front();
  const RangeArithmetic types = range_arithmetic_for(*key.value->type.type, offset);
  ExprBinder binder(scope_, clause::kFrameRange);
  const Term distance = binder.bind(*syntax.distance);
  if (!distance.is_unknown() &&
      !coercer_.try_cast(distance, {types.offset}, CastContext::kImplicit)) {
    throw SqlError(
        SqlState::kFeatureNotSupported,
        fmt::format("RANGE with offset PRECEDING/FOLLOWING is not supported for column "
                    "type {} and offset type {}",
                    key.value->type.type->display_name(), distance.type().display_name()))
        .hint("Cast the offset value to an appropriate type.")
        .at(offset);
  }
  bound.offset = binder.require_row_independent(distance, *types.offset);
  const bool is_below = (bound.kind == WindowFrame::Bound::Kind::kPreceding) != key.descending;
  bound.shift =
      &choose_operator({.schema = "pg_catalog", .name = is_below ? "-" : "+", .offset = offset},
                       std::array{types.key, types.offset});
  return bound;
}

Window ExprBinder::bind_window(const ast::Window& syntax) {
  Window window;
  if (!syntax.base.empty()) {
    // A definition of the WINDOW clause may extend only an earlier one.
    std::span<const ast::Window> earlier = scope_.named_windows;
    const auto self = std::ranges::find(earlier, syntax.name, &ast::Window::name);
    earlier = earlier.first(self - earlier.begin());
    const ast::Window& base = find_named_window(earlier, syntax.base, syntax.offset);
    const NestingGuard guard(statement_);
    window = bind_window(base);
    check_window_extension(syntax, base, !window.order_by.empty());
  }

  ExprBinder binder(scope_, clause::kWindowDefinition);
  for (const ast::ExprPtr& expr : syntax.partition_by) {
    window.partition_by.push_back(coercer_.settle(binder.bind(*expr)));
    require_equality({window.partition_by.back(), expr.get()});
  }
  if (!syntax.order_by.empty()) window.order_by = binder.bind_sort_keys(syntax.order_by);
  if (!syntax.frame) return window;

  const ast::Frame& frame = *syntax.frame;
  const bool has_distance = frame.start.distance != nullptr || frame.end.distance != nullptr;
  if (frame.unit == ast::Frame::Unit::kRange && has_distance && window.order_by.size() != 1) {
    throw windowing_error(
        "RANGE with offset PRECEDING/FOLLOWING requires exactly one ORDER BY column",
        syntax.offset);
  }
  if (frame.unit == ast::Frame::Unit::kGroups && window.order_by.empty()) {
    throw windowing_error("GROUPS mode requires an ORDER BY clause", syntax.offset);
  }
  window.frame.unit = static_cast<WindowFrame::Unit>(frame.unit);
  window.frame.exclusion = static_cast<WindowFrame::Exclusion>(frame.exclusion);
  window.frame.start = bind_frame_bound(frame.start, window);
  window.frame.end = bind_frame_bound(frame.end, window);

  if (has_distance && frame.unit == ast::Frame::Unit::kRange) {
    ExprPtr& key = window.order_by.front().value;
    key =
        coercer_.cast_implicitly({key}, *range_arithmetic_for(*key->type.type, syntax.offset).key);
  }
  return window;
}

ExprPtr ExprBinder::add_window_call(const ast::FunctionCall& call, ResolvedCall resolved,
                                    int offset) {
  const auto refuse = [offset](const char* message) {
    return SqlError(SqlState::kFeatureNotSupported, message).at(offset);
  };
  if (call.distinct) throw refuse("DISTINCT is not implemented for window functions");
  if (!call.order_by.empty()) {
    throw refuse("aggregate ORDER BY is not implemented for window functions");
  }
  if (call.filter != nullptr && resolved.function->kind != Function::Kind::kAggregate) {
    throw refuse("FILTER is not implemented for non-aggregate window functions");
  }
  for (const ExprPtr& argument : resolved.args) {
    const auto is_window = [this](ColumnId id) { return scope_.is_window_call(id); };
    if (const std::optional<int> inner = scope_.find_mention(*argument, is_window)) {
      throw windowing_error("window function calls cannot be nested", *inner);
    }
    const auto is_set = [this](ColumnId id) { return scope_.expansion_step(id).has_value(); };
    if (scope_.find_mention(*argument, is_set)) {
      throw refuse("window function calls cannot contain set-returning function calls");
    }
  }
  if (!clause_.allows_windows) {
    throw windowing_error(fmt::format("window functions are not allowed in {}", clause_.name),
                          offset);
  }

  WindowCall bound{
      .type = resolved.result, .function = resolved.function, .args = std::move(resolved.args)};
  bound.filter = ExprBinder(scope_, clause::kFilter).bind_condition(call.filter);
  const ast::Window& over = *call.over;
  Window wanted = bind_window(
      over.name.empty() ? over : find_named_window(scope_.named_windows, over.name, over.offset));

  auto window = std::ranges::find_if(scope_.windows,
                                     [&](const Window& other) { return are_same(other, wanted); });
  if (window == scope_.windows.end()) window = scope_.windows.insert(window, std::move(wanted));
  auto found = std::ranges::find_if(
      window->calls, [&](const WindowCall& other) { return are_same(other, bound); });
  if (found == window->calls.end()) {
    bound.id = statement_.add_column();
    found = window->calls.insert(found, std::move(bound));
  }
  return mention(found->type, found->id, scope_, offset);
}

}  // namespace sw
