#include "planner/join/join_search.h"

#include <algorithm>
#include <map>

#include "planner/join/join_methods.h"
#include "planner/plan_builder.h"
#include "planner/scan/access_path.h"
#include "planner/scan/virtual_path.h"
#include "planner/source_planner.h"

namespace sw {

namespace {

// Enough for every set of up to seven inputs.
constexpr std::size_t kMaxPartialPlans = 35;

// A plan that finds the input's matches for one outer row. Null if it would read the whole input: a
// wrong guess of one outer row must not cost a scan for each.
PlanPtr plan_lookup(Planning& planning, const JoinGraph::Input& input, const JoinRequest& join) {
  const auto* table = input.item->as<TableSource>();
  if (table == nullptr) return nullptr;
  Conjuncts all = input.local;
  all.insert(all.end(), join.conditions.begin(), join.conditions.end());
  if (as_stored_table(*input.item) == nullptr) {
    // Rows that the input's own conditions look up would be read again for each outer row.
    std::ranges::rotate(all, all.begin() + std::ssize(input.local));
    return plan_virtual_lookup(planning, *table, all);
  }
  PlanPtr lookup = plan_table_scan(planning, *table, all);
  if (stops_at_first_match(join.kind) && lookup->estimate.rows > 1) {
    lookup = plan_table_scan(planning, *table, all, {.fraction = 1 / lookup->estimate.rows});
  }
  return lookup->as<plan::SeqScan>() == nullptr ? lookup : nullptr;
}

}  // namespace

JoinSearch::JoinSearch(Planning& planning, const JoinGraph& graph)
    : planning_(planning), graph_(graph) {
  for (const JoinGraph::Input& input : graph.inputs()) {
    scans_.push_back(plan_source(planning, input.item, input.local));
  }
}

PlanPtr JoinSearch::best_plan(const RowGoal& goal) {
  if (scans_.empty()) return add_gates(one_row());

  std::vector<Partial> partials;
  for (std::size_t index = 0; index < scans_.size(); ++index) {
    Partial first = start_with(index, goal);
    if (first.plan != nullptr) partials.push_back(std::move(first));
  }
  for (std::size_t size = 1; size < scans_.size(); ++size) {
    partials = grow(partials, goal);
  }
  return partials.empty() ? nullptr : add_gates(partials.front().plan);
}

JoinSearch::Partial JoinSearch::start_with(std::size_t index, const RowGoal& goal) {
  const JoinGraph::Input& input = graph_.inputs()[index];
  if (input.lateral != 0) return {};
  if (input.kind == plan::JoinKind::kSemi && goal.order.empty()) return start_with_distinct(index);
  if (input.kind != plan::JoinKind::kInner) return {};

  const TableSource* table = as_stored_table(*input.item);
  if (goal.order.empty() && (goal.fraction == 1 || table == nullptr)) {
    return {only_input(index), scans_[index]};
  }
  if (table == nullptr) return {};
  return {only_input(index), plan_table_scan(planning_, *table, input.local, goal)};
}

// If a semi join only tests equality, its distinct keys match each outer row at most once.
JoinSearch::Partial JoinSearch::start_with_distinct(std::size_t index) {
  Partial partial{.inputs = only_input(index)};
  const auto is_inner = [&](ColumnId id) { return graph_.defines(partial.inputs, id); };
  const auto is_outer = [&](ColumnId id) { return graph_.defines(~partial.inputs, id); };
  std::vector<ExprPtr> keys;
  for (const ExprPtr& condition : graph_.inputs()[index].matching) {
    const std::optional<plan::EqualPair> pair = as_equal_pair(condition, is_outer, is_inner);
    if (!pair) return {};
    keys.push_back(pair->inner);
    partial.pending.push_back({condition, graph_.inputs_read_by(*condition)});
  }
  if (keys.empty()) return {};
  PlanPtr sorted = add_sort(planning_, scans_[index], {ascending(keys)});
  partial.plan = add_unique(planning_, std::move(sorted), std::move(keys));
  return partial;
}

std::vector<JoinSearch::Partial> JoinSearch::grow(const std::vector<Partial>& partials,
                                                  const RowGoal& goal) {
  planning_.interrupt().check();
  std::map<InputSet, Partial> best;
  for (const Partial& outer : partials) {
    for (std::size_t index = 0; index < scans_.size(); ++index) {
      const InputSet inputs = outer.inputs | only_input(index);
      if (inputs == outer.inputs) continue;
      if (!is_subset(graph_.inputs()[index].required, outer.inputs)) continue;
      const PlanPtr joined = join_to(outer, index, goal);
      Partial& rival = best[inputs];
      if (cheaper(rival.plan, joined, goal.fraction) == joined)
        rival = {inputs, joined, outer.pending};
    }
  }
  std::vector<Partial> grown;
  grown.reserve(best.size());
  for (auto& [inputs, partial] : best) grown.push_back(std::move(partial));
  std::ranges::stable_sort(grown, {}, [&](const Partial& partial) {
    return partial.plan->estimate.cost_of(goal.fraction);
  });
  if (grown.size() > kMaxPartialPlans) grown.resize(kMaxPartialPlans);
  return grown;
}

PlanPtr JoinSearch::join_to(const Partial& outer, std::size_t index, const RowGoal& goal) {
  const JoinGraph::Input& input = graph_.inputs()[index];
  JoinRequest join{input.kind, outer.plan, scans_[index], input.matching};
  // Other conditions must not decide whether an outer join pads a row.
  Conjuncts afterwards;
  for (const auto* clauses : {&graph_.clauses(), &outer.pending}) {
    for (const JoinGraph::Clause& clause : *clauses) {
      if ((clause.inputs & ~outer.inputs) != only_input(index)) continue;
      const bool is_inner = input.kind == plan::JoinKind::kInner;
      (is_inner ? join.conditions : afterwards).push_back(clause.condition);
    }
  }
  join.rows = estimate_join_rows(planning_, join);
  if (input.lateral != 0) return add_filter(planning_, nested_loop(planning_, join), afterwards);

  PlanPtr best = nested_loop(
      planning_, {join.kind, join.outer, add_materialize(join.inner), join.conditions, join.rows});
  if (const PlanPtr lookup = plan_lookup(planning_, input, join)) {
    best = cheaper(nested_loop(planning_, {join.kind, join.outer, lookup, {}, join.rows}), best,
                   goal.fraction);
  }
  if (goal.order.empty()) {
    const auto is_outer = [&](ColumnId id) { return graph_.defines(outer.inputs, id); };
    const auto is_inner = [&](ColumnId id) { return graph_.defines(only_input(index), id); };
    best = cheaper(best, hash_join(planning_, join, is_outer, is_inner), goal.fraction);
  }
  return add_filter(planning_, best, afterwards);
}

PlanPtr JoinSearch::add_gates(PlanPtr plan) const {
  if (graph_.gates().empty()) return plan;
  PlanNode node = node_over(std::move(plan), plan::Result{combine(graph_.gates())});
  if (scans_.empty()) node.inputs.clear();
  return share(std::move(node));
}

}  // namespace sw
