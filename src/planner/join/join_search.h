// Chooses the order and the methods of a graph's joins.
//
// Plans grow by one input at a time, and the cheapest plan for each set of inputs is kept. That is
// exhaustive for small graphs; for large ones, only the cheapest sets of each size go on.
#pragma once

#include <vector>

#include "planner/join/join_graph.h"

namespace sw {

class JoinSearch {
 public:
  // Plans each input on its own.
  JoinSearch(Planning& planning, const JoinGraph& graph);

  // Null if the goal has an order that no plan gives without sorting.
  PlanPtr best_plan(const RowGoal& goal = {});

 private:
  struct Partial {
    InputSet inputs = 0;
    PlanPtr plan;
    // Conditions of a semi join that came first, and so became an inner join.
    std::vector<JoinGraph::Clause> pending;
  };

  // The plan is null if the input cannot come first.
  Partial start_with(std::size_t index, const RowGoal& goal);
  Partial start_with_distinct(std::size_t index);
  std::vector<Partial> grow(const std::vector<Partial>& partials, const RowGoal& goal);
  PlanPtr join_to(const Partial& outer, std::size_t index, const RowGoal& goal);
  PlanPtr add_gates(PlanPtr plan) const;

  Planning& planning_;
  const JoinGraph& graph_;
  std::vector<PlanPtr> scans_;
};

}  // namespace sw
