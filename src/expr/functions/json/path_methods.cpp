// The item methods of jsonpath, such as size().
#include <cmath>
#include <functional>

#include "expr/functions/json/path_evaluator.h"
#include "expr/functions/templates/date_template.h"
#include "types/builtin_types.h"
#include "types/numeric/arithmetic.h"

namespace sw {
namespace {

std::string_view path_item_type_name(const PathItem& item) {
  // In the order of JsonKind.
  static constexpr std::string_view kNames[] = {"null",    "string", "number",
                                                "boolean", "array",  "object"};
  if (item.datetime != nullptr) return item.datetime->type_name();
  return kNames[static_cast<int>(item.json.kind()) - 1];
}

Value apply_numeric_method(PathStepKind kind, Value number, Arena& arena) {
  using enum numeric::Rounding;
  if (kind == PathStepKind::kAbs) {
    return numeric::sign(number) < 0 ? numeric::negate(number, arena) : number;
  }
  return numeric::round(number, 0, arena, kind == PathStepKind::kFloor ? kDown : kUp);
}

// Nullopt unless it is a finite number that a double can hold.
std::optional<double> read_finite_double(std::string_view text, Arena& arena) {
  try {
    const double number = float8_type()->parse_text(text, {}, arena).as_double();
    return std::isfinite(number) ? std::optional(number) : std::nullopt;
  } catch (const SqlError&) {
    return std::nullopt;
  }
}

std::optional<std::int64_t> offset_within(JsonView whole, JsonView part) {
  const char* const start = whole.bytes().data();
  const char* const place = part.bytes().data();
  const std::less<> precedes;
  if (precedes(place, start) || !precedes(place, start + whole.bytes().size())) return std::nullopt;
  return place - start;
}

}  // namespace

PathEvaluator::Flow PathEvaluator::apply_method(const PathStep& step, const PathItem& item,
                                                const Scope& scope) {
  using enum PathStepKind;
  switch (step.kind) {
    case kType:
      return walk(step.rest, scalar(JsonKind::kString, path_item_type_name(item)), scope);
    case kSize:
      if (item.is(JsonKind::kArray)) {
        return walk(step.rest, integer(std::ssize(item.json.members(arena_))), scope);
      }
      if (!path_.is_strict) return walk(step.rest, integer(1), scope);
      return misfit(scope, path_state::kArrayNotFound,
                    "jsonpath item method .size() can only be applied to an array");
    case kDouble:
      return to_double(step, item, scope);
    case kDatetime:
      return to_datetime(step, item, scope);
    case kKeyValue:
      return list_pairs(step, item, scope);
    default:
      if (item.is(JsonKind::kNumber)) {
        return walk(step.rest, number(apply_numeric_method(step.kind, item.number(), arena_)),
                    scope);
      }
      return fail(scope, path_state::kNonNumericItem,
                  "jsonpath item method .{}() can only be applied to a numeric value",
                  path_step_name(step.kind));
  }
}

// A number is only checked, and keeps all its digits.
PathEvaluator::Flow PathEvaluator::to_double(const PathStep& step, const PathItem& item,
                                             const Scope& scope) {
  std::string_view problem =
      "jsonpath item method .double() can only be applied to a string or numeric value";
  if (item.is(JsonKind::kNumber)) {
    if (read_finite_double(to_text(*numeric_type(), item.number()), arena_)) {
      return walk(step.rest, item, scope);
    }
    problem =
        "numeric argument of jsonpath item method .double() is out of range for type double "
        "precision";
  } else if (item.is(JsonKind::kString)) {
    if (const std::optional<double> value = read_finite_double(item.json.payload(), arena_)) {
      return walk(step.rest, number(numeric::from_double(*value, 15, arena_)), scope);
    }
    problem =
        "string argument of jsonpath item method .double() is not a valid representation of a "
        "double precision number";
  }
  return fail(scope, path_state::kNonNumericItem, problem);
}

PathEvaluator::Flow PathEvaluator::to_datetime(const PathStep& step, const PathItem& item,
                                               const Scope& scope) {
  if (!item.is(JsonKind::kString)) {
    return fail(scope, path_state::kInvalidDatetimeArgument,
                "jsonpath item method .datetime() can only be applied to a string");
  }
  const Bytes text = item.json.payload();
  PathDatetime& datetime = arena_.allocate_array<PathDatetime>(1).front();
  if (!step.operands.empty()) {
    // A bad template is a fault of the path, and so is never silent.
    const Bytes pattern = JsonView::of_binary(PathStep(step.left()).payload).payload();
    check_strict_date_template(pattern);
    if (!attempt(scope, [&] { datetime = PathDatetime::parse(text, pattern); })) {
      return Flow::kFailed;
    }
  } else if (const std::optional<PathDatetime> found = PathDatetime::parse_iso(text)) {
    datetime = *found;
  } else {
    return fail(scope, path_state::kInvalidDatetimeArgument,
                "datetime format is not recognized: \"{}\"", text);
  }
  return walk(step.rest, {scalar(JsonKind::kString, datetime.text()).json, &datetime}, scope);
}

PathEvaluator::Flow PathEvaluator::list_pairs(const PathStep& step, const PathItem& item,
                                              const Scope& scope) {
  if (!item.is(JsonKind::kObject)) {
    return fail(scope, path_state::kObjectNotFound,
                "jsonpath item method .keyvalue() can only be applied to an object");
  }
  const JsonView id = integer(id_of(item.json)).json;
  for (const auto& [key, value] : item.json.members(arena_)) {
    const JsonView pair = make_jsonb_container(
        JsonKind::kObject,
        {{"id", id}, {"key", scalar(JsonKind::kString, key).json}, {"value", value}}, arena_);
    if (const Flow flow = walk(step.rest, {pair}, scope); flow != Flow::kGoOn) return flow;
  }
  return Flow::kGoOn;
}

// Its offset in the document or, from the second block of ids on, in the variables. An object that
// the path has made gets a block to itself.
std::int64_t PathEvaluator::id_of(JsonView object) {
  constexpr std::int64_t kBlockSize = 10'000'000'000;
  if (const auto offset = offset_within(root_.json, object)) return *offset;
  if (options_.variables) {
    if (const auto offset = offset_within(*options_.variables, object)) return kBlockSize + *offset;
  }
  return kBlockSize * (1 + ++made_object_count_);
}

}  // namespace sw
