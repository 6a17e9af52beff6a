#include "expr/functions/json/path_evaluator.h"

#include <algorithm>

#include "base/stack_depth.h"
#include "types/conversion.h"
#include "types/numeric/arithmetic.h"

namespace sw {
namespace {

// Whether in lax mode the step takes an array's elements one by one, instead of the array.
bool unwraps_arrays(PathStepKind kind) {
  using enum PathStepKind;
  return kind == kMember || kind == kAllMembers || kind == kFilter || kind >= kDouble;
}

bool is_data_exception(const SqlError& error) { return to_string(error.state()).starts_with("22"); }

}  // namespace

PathEvaluator::PathEvaluator(JsonPath path, JsonView document, const Options& options,
                             const EvalContext& context, Arena& arena)
    : path_(path),
      root_{document},
      options_(options),
      context_(context),
      arena_(arena),
      pacer_(context.interrupt) {}

PathItems PathEvaluator::query() {
  PathItems items;
  walk(path_.expression, root_,
       {.is_silent = options_.is_silent, .ignores_misfits = !path_.is_strict, .sink = &items});
  return items;
}

std::optional<bool> PathEvaluator::exists() {
  return has_item(path_.expression, root_,
                  {.is_silent = options_.is_silent, .ignores_misfits = !path_.is_strict});
}

// Strict mode goes on past the first item, since a later fault still counts.
PathEvaluator::Truth PathEvaluator::has_item(Bytes expression, const PathItem& item, Scope scope) {
  PathItems items;
  scope.sink = path_.is_strict ? &items : nullptr;
  const Flow flow = walk(expression, item, scope);
  if (flow == Flow::kFailed) return std::nullopt;
  return flow == Flow::kStopped || !items.empty();
}

std::optional<PathItems> PathEvaluator::gather(Bytes expression, const PathItem& item, Scope scope,
                                               bool unwraps) {
  PathItems items;
  scope.sink = &items;
  if (walk(expression, item, scope) == Flow::kFailed) return std::nullopt;
  const auto is_array = [](const PathItem& each) { return each.is(JsonKind::kArray); };
  if (!unwraps || path_.is_strict || std::ranges::none_of(items, is_array)) return items;
  PathItems unwrapped;
  for (const PathItem& each : items) {
    if (!is_array(each)) {
      unwrapped.push_back(each);
      continue;
    }
    for (const JsonMember& element : each.json.members(arena_))
      unwrapped.push_back({element.value});
  }
  return unwrapped;
}

PathEvaluator::Flow PathEvaluator::walk(Bytes steps, const PathItem& item, const Scope& scope) {
  check_stack_depth();
  pacer_.step(item.json.bytes().size());
  if (steps.empty()) {
    if (scope.sink == nullptr) return Flow::kStopped;
    check_value_size(scope.sink->size() * sizeof(PathItem));
    scope.sink->push_back(item);
    return Flow::kGoOn;
  }
  const PathStep step(steps);
  if (path_.is_strict || !unwraps_arrays(step.kind) || !item.is(JsonKind::kArray)) {
    return apply(step, item, scope);
  }
  return for_each_member(item.json,
                         [&](const PathItem& element) { return apply(step, element, scope); });
}

PathEvaluator::Flow PathEvaluator::apply(const PathStep& step, const PathItem& item,
                                         const Scope& scope) {
  using enum PathStepKind;
  if (step.is_predicate()) {
    const Truth truth = test(step, item, scope);
    const char byte = truth == true ? 1 : 0;
    return walk(step.rest,
                truth ? scalar(JsonKind::kBoolean, {&byte, 1}) : scalar(JsonKind::kNull, {}),
                scope);
  }
  switch (step.kind) {
    case kConstant:
      return walk(step.rest, {JsonView::of_binary(step.payload)}, scope);
    case kVariable:
      return walk(step.rest, {variable(step.payload)}, scope);
    case kRoot:
      return walk(step.rest, root_, scope);
    case kCurrent:
      return walk(step.rest, *scope.current, scope);
    case kLast:
      return walk(step.rest, integer(scope.array_size - 1), scope);
    case kPlus:
    case kMinus:
      return apply_sign(step, item, scope);
    case kMember:
      return select_member(step, item, scope);
    case kAllMembers:
    case kAllElements:
      return select_all(step, item, scope);
    case kElements:
      return select_elements(step, item, scope);
    case kDescendants: {
      Scope below = scope;
      below.ignores_misfits = true;
      return descend(step, item, 0, below);
    }
    case kFilter: {
      Scope inner = scope;
      inner.current = &item;
      return test(PathStep(step.left()), item, inner) == true ? walk(step.rest, item, scope)
                                                              : Flow::kGoOn;
    }
    default:
      return step.kind >= kType ? apply_method(step, item, scope) : calculate(step, item, scope);
  }
}

PathEvaluator::Flow PathEvaluator::for_each_member(JsonView container,
                                                   FunctionRef<Flow(const PathItem&)> visit) {
  for (const JsonMember& member : container.members(arena_)) {
    if (const Flow flow = visit({member.value}); flow != Flow::kGoOn) return flow;
  }
  return Flow::kGoOn;
}

PathEvaluator::Flow PathEvaluator::select_member(const PathStep& step, const PathItem& item,
                                                 const Scope& scope) {
  if (const std::optional<JsonView> value = item.json.field(step.payload, arena_)) {
    return walk(step.rest, {*value}, scope);
  }
  return misfit(scope, path_state::kMemberNotFound,
                item.is(JsonKind::kObject)
                    ? "JSON object does not contain key \"{}\""
                    : "jsonpath member accessor can only be applied to an object",
                step.payload);
}

PathEvaluator::Flow PathEvaluator::select_all(const PathStep& step, const PathItem& item,
                                              const Scope& scope) {
  const bool wants_object = step.kind == PathStepKind::kAllMembers;
  if (item.is(wants_object ? JsonKind::kObject : JsonKind::kArray)) {
    return for_each_member(item.json,
                           [&](const PathItem& member) { return walk(step.rest, member, scope); });
  }
  if (wants_object) {
    return misfit(scope, path_state::kObjectNotFound,
                  "jsonpath wildcard member accessor can only be applied to an object");
  }
  if (!path_.is_strict) return walk(step.rest, item, scope);
  return misfit(scope, path_state::kArrayNotFound,
                "jsonpath wildcard array accessor can only be applied to an array");
}

// Lax mode takes any other item for an array of itself.
PathEvaluator::Flow PathEvaluator::select_elements(const PathStep& step, const PathItem& item,
                                                   const Scope& scope) {
  const bool is_array = item.is(JsonKind::kArray);
  if (!is_array && path_.is_strict) {
    return misfit(scope, path_state::kArrayNotFound,
                  "jsonpath array accessor can only be applied to an array");
  }
  const std::vector<JsonMember> elements = item.json.members(arena_);
  Scope inner = scope;
  inner.array_size = is_array ? std::ssize(elements) : 1;
  for (ByteReader in(step.operands); !in.at_end();) {
    const std::optional<std::int64_t> first = subscript(in.sized(), item, inner);
    const Bytes end = in.sized();
    const std::optional<std::int64_t> last =
        first && !end.empty() ? subscript(end, item, inner) : first;
    if (!last) return Flow::kFailed;
    if (!scope.ignores_misfits && (*first < 0 || *first > *last || *last >= inner.array_size)) {
      return fail(scope, path_state::kInvalidSubscript,
                  "jsonpath array subscript is out of bounds");
    }
    for (std::int64_t i = std::max<std::int64_t>(*first, 0); i <= *last && i < inner.array_size;
         ++i) {
      const Flow flow = walk(step.rest, is_array ? PathItem{elements[i].value} : item, scope);
      if (flow != Flow::kGoOn) return flow;
    }
  }
  return Flow::kGoOn;
}

std::optional<std::int64_t> PathEvaluator::subscript(Bytes expression, const PathItem& array,
                                                     const Scope& scope) {
  const std::optional<PathItems> items = gather(expression, array, scope, /*unwraps=*/false);
  if (!items) return std::nullopt;
  std::string_view problem = "not a single numeric value";
  if (items->size() == 1 && items->front().is(JsonKind::kNumber)) {
    const std::optional<numeric::Small> whole = numeric::to_small(
        numeric::round(items->front().number(), 0, arena_, numeric::Rounding::kTowardZero));
    if (whole && whole->units == static_cast<std::int32_t>(whole->units)) {
      return static_cast<std::int64_t>(whole->units);
    }
    problem = "out of integer range";
  }
  fail(scope, path_state::kInvalidSubscript, "jsonpath array subscript is {}", problem);
  return std::nullopt;
}

// .**{last} chooses the scalars below the item, at whatever level.
PathEvaluator::Flow PathEvaluator::descend(const PathStep& step, const PathItem& item,
                                           std::uint32_t level, const Scope& scope) {
  check_stack_depth();
  pacer_.step();
  const auto [first, last] = load<PathLevels>(step.payload.data());
  const bool wants_leaves = first == PathLevels::kLast && last == PathLevels::kLast;
  if (wants_leaves ? level > 0 && !item.json.is_container() : level >= first) {
    if (const Flow flow = walk(step.rest, item, scope); flow != Flow::kGoOn) return flow;
  }
  if (level == last) return Flow::kGoOn;
  return for_each_member(
      item.json, [&](const PathItem& member) { return descend(step, member, level + 1, scope); });
}

JsonView PathEvaluator::variable(std::string_view name) const {
  if (options_.variables) {
    if (const std::optional<JsonView> value = options_.variables->field(name, arena_))
      return *value;
  }
  throw SqlError(SqlState::kUndefinedObject,
                 fmt::format("could not find jsonpath variable \"{}\"", name));
}

PathItem PathEvaluator::integer(std::int64_t value) {
  return number(numeric::from_integer(value, arena_));
}

PathEvaluator::Flow PathEvaluator::fail(const Scope& scope, SqlState state,
                                        std::string_view message, std::string_view subject) {
  if (scope.is_silent) return Flow::kFailed;
  throw SqlError(state, fmt::format(fmt::runtime(message), subject));
}

bool PathEvaluator::attempt(const Scope& scope, FunctionRef<void()> work) {
  try {
    work();
    return true;
  } catch (const SqlError& error) {
    if (!scope.is_silent || !is_data_exception(error)) throw;
    return false;
  }
}

}  // namespace sw
