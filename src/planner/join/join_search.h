// Chooses the order and the methods of a graph's joins.
//
// Plans grow by one input at a time, and the cheapest plan for each set of inputs is kept. That is
// exhaustive for small graphs; for large ones, only the cheapest sets of each size go on.
#pragma once

#include <span>
#include <vector>

#include "planner/join/join_graph.h"

namespace sw {

class JoinSearch {
 public:
  // Plans each input on its own.
  JoinSearch(Planning& planning, const JoinGraph& graph);

  // Null if `order` is not empty and no plan gives it without sorting.
  PlanPtr best_plan(std::span<const SortKey> order = {});

 private:
  struct Partial {
    InputSet inputs = 0;
    PlanPtr plan;
    // Conditions of a semi join that came first, and so became an inner join.
    std::vector<JoinGraph::Clause> pending;
  };

  // The plan is null if the input cannot come first.
  Partial start_with(std::size_t index, std::span<const SortKey> order);
  Partial start_with_distinct(std::size_t index);
  std::vector<Partial> grow(const std::vector<Partial>& partials, bool keep_order);
  PlanPtr join_to(const Partial& outer, std::size_t index, bool keep_order);
  PlanPtr add_gates(PlanPtr plan) const;

  Planning& planning_;
  const JoinGraph& graph_;
  std::vector<PlanPtr> scans_;
};

}  // namespace sw
