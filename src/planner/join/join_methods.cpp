#include "planner/join/join_methods.h"

#include <algorithm>

#include "planner/cost/cost_model.h"
#include "planner/plan_builder.h"

namespace sw {

namespace {

using plan::JoinKind;

JoinKind with_sides_exchanged(JoinKind kind) {
  if (kind == JoinKind::kLeft) return JoinKind::kRight;
  if (kind == JoinKind::kSemi) return JoinKind::kRightSemi;
  return kind == JoinKind::kAnti ? JoinKind::kRightAnti : kind;
}

PlanPtr make_hash_join(Planning& planning, plan::HashJoin join, const PlanPtr& probe,
                       const PlanPtr& build, double rows) {
  const PlanEstimate& probed = probe->estimate;
  const PlanEstimate& stored = build->estimate;
  PlanNode hash = node_over(build, plan::Hash{});
  hash.estimate.startup_cost = stored.total_cost;

  constexpr double kEntryOverheadBytes = 48;
  const double bytes = stored.rows * (stored.width + kEntryOverheadBytes);
  const bool spills =
      bytes / cost::kHashMemMultiplier > static_cast<double>(planning.settings().work_mem_bytes);
  const double spilling = spills ? (stored.rows + probed.rows) * cost::kHashInsert : 0;
  const double building = stored.total_cost + stored.rows * cost::kHashInsert + spilling +
                          cost::penalty_unless(planning.settings().enable_hashjoin);
  const double probing =
      probed.rows * cost::kHashProbe + rows * (cost::kRow + evaluation_cost(join.condition));
  const double total = building + probed.total_cost + probing;
  const bool gives_rows_last = join.kind == JoinKind::kRightAnti;
  return share({.operation = std::move(join),
                .inputs = {probe, share(std::move(hash))},
                .estimate = {gives_rows_last ? total : building + probed.startup_cost, total, rows,
                             probed.width + stored.width}});
}

}  // namespace

double estimate_join_rows(Planning& planning, const JoinRequest& join) {
  const double outer = join.outer->estimate.rows;
  const double inner = join.inner->estimate.rows;
  const double matches = outer * inner * planning.estimator().selectivity(join.conditions);
  switch (join.kind) {
    case JoinKind::kInner:
      return cost::clamp_rows(matches);
    case JoinKind::kSemi:
      return cost::clamp_rows(std::min(matches, outer));
    case JoinKind::kAnti:
      return cost::clamp_rows(std::max(outer - matches, outer / 10));
    case JoinKind::kLeft:
      return cost::clamp_rows(std::max(matches, outer));
    default:
      return cost::clamp_rows(std::max({matches, outer, inner}));
  }
}

PlanPtr nested_loop(Planning& planning, const JoinRequest& join) {
  const PlanEstimate& outer = join.outer->estimate;
  const PlanEstimate& inner = join.inner->estimate;
  const ExprPtr condition = combine(join.conditions);
  const bool is_stored = join.inner->as<plan::Materialize>() != nullptr;
  // Without a condition of the join's own, the first inner row is a match.
  const bool reads_one = stops_at_first_match(join.kind) && condition == nullptr;
  const double fraction = reads_one ? 1 / inner.rows : 1;
  const double first_run = inner.cost_of(fraction);
  const double rerun = is_stored ? fraction * inner.rows * cost::kOperator : first_run;
  const double pairs = outer.rows * inner.rows * fraction;

  const double penalty = cost::penalty_unless(planning.settings().enable_nestloop);
  const double total = outer.total_cost + first_run + (outer.rows - 1) * rerun +
                       pairs * (cost::kRow + evaluation_cost(condition));
  return share({.operation = plan::NestedLoop{join.kind, condition},
                .inputs = {join.outer, join.inner},
                .estimate = {penalty + outer.startup_cost + inner.startup_cost, penalty + total,
                             join.rows, outer.width + inner.width}});
}

PlanPtr hash_join(Planning& planning, const JoinRequest& join, ColumnPredicate is_outer,
                  ColumnPredicate is_inner) {
  plan::HashJoin hashed{.kind = join.kind};
  Conjuncts remaining;
  for (const ExprPtr& condition : join.conditions) {
    if (std::optional<plan::EqualPair> pair = as_equal_pair(condition, is_outer, is_inner)) {
      hashed.keys.push_back(std::move(*pair));
    } else {
      remaining.push_back(condition);
    }
  }
  if (hashed.keys.empty() && join.kind != JoinKind::kFull) return nullptr;
  hashed.condition = combine(std::move(remaining));

  PlanPtr straight = make_hash_join(planning, hashed, join.outer, join.inner, join.rows);
  hashed.kind = with_sides_exchanged(join.kind);
  for (plan::EqualPair& pair : hashed.keys) std::swap(pair.outer, pair.inner);
  return cheaper(std::move(straight),
                 make_hash_join(planning, std::move(hashed), join.inner, join.outer, join.rows));
}

}  // namespace sw
