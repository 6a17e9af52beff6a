#include "index/gin/json_path_terms.h"

#include <optional>

#include "base/stack_depth.h"

namespace sw::gin {
namespace {

// The keys that lead to a step's items. Nullopt if they are not known.
using KnownKeys = std::optional<std::vector<Bytes>>;

void demand_truth(const PathStep& predicate, const KnownKeys& current, PathDemands& demands);

// Adds what it takes for the expression to give an item, and returns where such items are.
KnownKeys demand_item(Bytes expression, const KnownKeys& current, PathDemands& demands) {
  using enum PathStepKind;
  KnownKeys keys;
  for (; !expression.empty(); expression = PathStep(expression).rest) {
    const PathStep step(expression);
    if (step.kind == kRoot) {
      keys.emplace();
    } else if (step.kind == kCurrent) {
      keys = current;
    } else if (step.kind == kMember) {
      if (keys) keys->push_back(step.payload);
    } else if (step.kind == kFilter) {
      demand_truth(PathStep(step.left()), keys, demands);
    } else if (step.kind != kAllElements && step.kind != kElements) {
      keys.reset();
    }
  }
  return keys;
}

void demand_equality(Bytes operand, Bytes other, const KnownKeys& current, PathDemands& demands) {
  const KnownKeys keys = demand_item(operand, current, demands);
  const PathStep constant(other);
  if (keys && constant.kind == PathStepKind::kConstant && constant.rest.empty()) {
    demands.push_back({{*keys, JsonView::of_binary(constant.payload)}});
  }
}

void demand_truth(const PathStep& predicate, const KnownKeys& current, PathDemands& demands) {
  using enum PathStepKind;
  check_stack_depth();
  if (predicate.kind == kExists) {
    demand_item(predicate.left(), current, demands);
  } else if (predicate.kind == kEqual) {
    demand_equality(predicate.left(), predicate.right(), current, demands);
    demand_equality(predicate.right(), predicate.left(), current, demands);
  } else if (predicate.kind == kAnd) {
    demand_truth(PathStep(predicate.left()), current, demands);
    demand_truth(PathStep(predicate.right()), current, demands);
  } else if (predicate.kind == kOr) {
    // One group of each side is enough to be right, and all pairs of them would be too many.
    PathDemands left;
    PathDemands right;
    demand_truth(PathStep(predicate.left()), current, left);
    demand_truth(PathStep(predicate.right()), current, right);
    if (left.empty() || right.empty()) return;
    demands.push_back(std::move(left.front()));
    demands.back().insert(demands.back().end(), right.front().begin(), right.front().end());
  }
}

}  // namespace

PathDemands demands_of_existence(JsonPath path) {
  PathDemands demands;
  demand_item(path.expression, std::nullopt, demands);
  return demands;
}

PathDemands demands_of_match(JsonPath path) {
  PathDemands demands;
  const PathStep first(path.expression);
  if (first.rest.empty()) demand_truth(first, std::nullopt, demands);
  return demands;
}

}  // namespace sw::gin
