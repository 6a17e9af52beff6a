// The predicates and the arithmetic of jsonpath.
#include "base/stack_depth.h"
#include "expr/function.h"
#include "expr/functions/json/path_evaluator.h"
#include "expr/regex/matcher.h"
#include "types/numeric/arithmetic.h"

namespace sw {
namespace {

// The two enums list the comparisons in the same order.
Comparison comparison_of_step(PathStepKind kind) {
  return static_cast<Comparison>(static_cast<int>(Comparison::kEqual) + static_cast<int>(kind) -
                                 static_cast<int>(PathStepKind::kEqual));
}

bool matches_path_regex(const PathStep& step, Bytes text, const Interrupt* interrupt) {
  regex::Options options{.ignores_case = step.has_flag('i')};
  if (step.has_flag('q')) {
    options.dialect = regex::Dialect::kLiteral;
  } else {
    options.stops_at_newline = !step.has_flag('s');
    options.anchors_at_newline = step.has_flag('m');
  }
  return regex::Matcher(regex::cached_regex(step.pattern(), options, interrupt), text, 0, interrupt)
      .has_match();
}

Value path_arithmetic(PathStepKind kind, Value left, Value right, Arena& arena) {
  switch (kind) {
    case PathStepKind::kAdd:
      return numeric::add(left, right, arena);
    case PathStepKind::kSubtract:
      return numeric::subtract(left, right, arena);
    case PathStepKind::kMultiply:
      return numeric::multiply(left, right, arena);
    case PathStepKind::kDivide:
      return numeric::divide(left, right, arena);
    default:
      return numeric::modulo(left, right, arena);
  }
}

}  // namespace

PathEvaluator::Truth PathEvaluator::test(const PathStep& step, const PathItem& item, Scope scope) {
  using enum PathStepKind;
  check_stack_depth();
  scope.is_silent = true;
  if (step.kind == kExists) return has_item(step.left(), item, scope);
  if (step.kind > kExists) return test_items(step, item, scope);

  const Truth left = test(PathStep(step.left()), item, scope);
  if (step.kind == kIsUnknown) return !left.has_value();
  if (step.kind == kNot) return left.has_value() ? Truth(!*left) : left;
  const bool decisive = step.kind == kOr;
  if (left == decisive) return left;
  const Truth right = test(PathStep(step.right()), item, scope);
  return right == !decisive ? left : right;
}

// True if it holds of any pair of items. A pair for which it is unknown outweighs that in strict
// mode, and in lax mode outweighs only false.
PathEvaluator::Truth PathEvaluator::test_items(const PathStep& step, const PathItem& item,
                                               const Scope& scope) {
  const std::optional<PathItems> lefts = gather(step.left(), item, scope, /*unwraps=*/true);
  if (!lefts) return std::nullopt;
  const std::optional<PathItems> rights =
      step.kind == PathStepKind::kLikeRegex
          ? PathItems{item}
          : gather(step.right(), item, scope, step.kind != PathStepKind::kStartsWith);
  if (!rights) return std::nullopt;

  const Truth decisive = path_.is_strict ? Truth() : Truth(true);
  Truth result = false;
  for (const PathItem& left : *lefts) {
    for (const PathItem& right : *rights) {
      pacer_.step(left.json.bytes().size());
      const Truth truth = test_pair(step, left, right);
      if (truth == decisive) return truth;
      if (truth != false) result = truth;
    }
  }
  return result;
}

PathEvaluator::Truth PathEvaluator::test_pair(const PathStep& step, const PathItem& left,
                                              const PathItem& right) const {
  using enum JsonKind;
  const Bytes text = left.json.payload();
  if (step.kind == PathStepKind::kLikeRegex) {
    return left.is(kString) ? matches_path_regex(step, text, context_.interrupt) : Truth();
  }
  if (step.kind == PathStepKind::kStartsWith) {
    return left.is(kString) && right.is(kString) ? text.starts_with(right.json.payload()) : Truth();
  }
  if (left.is(kNull) != right.is(kNull)) return step.kind == PathStepKind::kNotEqual;

  std::optional<int> order;
  if (left.datetime != nullptr && right.datetime != nullptr) {
    order = compare_path_datetimes(*left.datetime, *right.datetime,
                                   options_.uses_zone ? &context_.format : nullptr);
  } else if (left.is(kNumber) && right.is(kNumber)) {
    order = numeric::compare(left.number(), right.number());
  } else if (left.datetime == nullptr && right.is(left.json.kind()) && !left.json.is_container()) {
    order = text.compare(right.json.payload());
  }
  return order ? holds(comparison_of_step(step.kind), *order) : Truth();
}

PathEvaluator::Flow PathEvaluator::calculate(const PathStep& step, const PathItem& item,
                                             const Scope& scope) {
  const std::optional<PathItems> left = gather(step.left(), item, scope, /*unwraps=*/true);
  if (!left) return Flow::kFailed;
  const std::optional<PathItems> right = gather(step.right(), item, scope, /*unwraps=*/true);
  if (!right) return Flow::kFailed;
  const auto is_number = [](const PathItems& items) {
    return items.size() == 1 && items.front().is(JsonKind::kNumber);
  };
  if (!is_number(*left) || !is_number(*right)) {
    return fail(scope, path_state::kSingletonRequired,
                is_number(*left)
                    ? "right operand of jsonpath operator {} is not a single numeric value"
                    : "left operand of jsonpath operator {} is not a single numeric value",
                path_step_name(step.kind));
  }
  Value result;
  const bool has_result = attempt(scope, [&] {
    result = path_arithmetic(step.kind, left->front().number(), right->front().number(), arena_);
  });
  return has_result ? walk(step.rest, number(result), scope) : Flow::kFailed;
}

PathEvaluator::Flow PathEvaluator::apply_sign(const PathStep& step, const PathItem& item,
                                              const Scope& scope) {
  const std::optional<PathItems> operands = gather(step.left(), item, scope, /*unwraps=*/true);
  if (!operands) return Flow::kFailed;
  for (const PathItem& operand : *operands) {
    if (!operand.is(JsonKind::kNumber)) {
      // As in PostgreSQL, a search for any one result looks past it.
      if (scope.sink == nullptr && step.rest.empty()) continue;
      return fail(scope, path_state::kNumberNotFound,
                  "operand of unary jsonpath operator {} is not a numeric value",
                  path_step_name(step.kind));
    }
    const PathItem result = step.kind == PathStepKind::kPlus
                                ? operand
                                : number(numeric::negate(operand.number(), arena_));
    if (const Flow flow = walk(step.rest, result, scope); flow != Flow::kGoOn) return flow;
  }
  return Flow::kGoOn;
}

}  // namespace sw
