#include "planner/scan/bitmap_path.h"

#include <algorithm>

#include "base/stack_depth.h"
#include "planner/cost/cost_model.h"
#include "planner/plan_builder.h"

namespace sw {

namespace {

struct BitmapPath {
  bool decides(const ExprPtr& conjunct) const { return std::ranges::count(decided, conjunct) > 0; }

  PlanPtr node;
  ScanCosts::Search search;
  // What the bitmap stands for, and the given conjuncts that follow from that.
  Conjuncts checked;
  Conjuncts decided;
};

bool is_disjunction(const ExprPtr& conjunct) {
  const auto* logic = conjunct->as<LogicNode>();
  return logic != nullptr && logic->op == LogicNode::Op::kOr;
}

PlanPtr make_bitmap_node(PlanNode::Operation operation, std::vector<PlanPtr> inputs,
                         const ScanCosts::Search& search) {
  const double startup_cost = inputs.empty() ? 0 : search.cost;
  return share({.operation = std::move(operation),
                .inputs = std::move(inputs),
                .estimate = {startup_cost, search.cost, cost::clamp_rows(search.rows)}});
}

class BitmapPlanner {
 public:
  BitmapPlanner(Planning& planning, const TableSource& table, const ScanCosts& costs)
      : table_(table), costs_(costs), indexes_(planning.readable_indexes(table)) {}

  // The bitmap is for `own`, but an index may check the conjuncts around them as well.
  std::optional<BitmapPath> best_for(const Conjuncts& own, const Conjuncts& around) const {
    check_stack_depth();
    Conjuncts all = around;
    all.insert(all.end(), own.begin(), own.end());
    std::vector<BitmapPath> paths;
    for (const IndexPtr& index : indexes_) {
      std::optional<BitmapPath> path = search_index(index, all);
      if (path && (around.empty() || adds_to(*path, around))) paths.push_back(std::move(*path));
    }
    std::erase_if(all, is_disjunction);
    for (const ExprPtr& conjunct : own) {
      if (!is_disjunction(conjunct)) continue;
      if (std::optional<BitmapPath> path = unite_arms(conjunct, all))
        paths.push_back(std::move(*path));
    }
    if (paths.empty()) return std::nullopt;
    return intersect_best(std::move(paths));
  }

 private:
  double total_cost(const ScanCosts::Search& search) const {
    return search.cost + costs_.ordered_fetches(search) + search.rows * cost::kRow;
  }

  static bool adds_to(const BitmapPath& path, const Conjuncts& around) {
    return std::ranges::any_of(path.checked, [&](const ExprPtr& clause) {
      return std::ranges::count(around, clause) == 0;
    });
  }

  std::optional<BitmapPath> search_index(const IndexPtr& index, const Conjuncts& conjuncts) const {
    const std::optional<IndexUse> use = match_index(index, table_, conjuncts);
    if (!use || !use->can_search()) return std::nullopt;
    BitmapPath path{.checked = use->checked_clauses(), .decided = conjuncts};
    if (path.checked.empty()) return std::nullopt;
    for (const ExprPtr& conjunct : use->remaining) std::erase(path.decided, conjunct);
    path.search = costs_.search(*use);
    path.node =
        make_bitmap_node(plan::BitmapIndexScan{table_, index, use->conditions}, {}, path.search);
    return path;
  }

  std::optional<BitmapPath> unite_arms(const ExprPtr& disjunction, const Conjuncts& around) const {
    BitmapPath united{.search = {.clustering = 1}, .decided = {disjunction}};
    std::vector<PlanPtr> inputs;
    std::vector<ExprPtr> arms;
    for (const ExprPtr& arm : disjunction->args) {
      const Conjuncts terms = split_conjuncts(arm);
      const std::optional<BitmapPath> path = best_for(terms, around);
      if (!path) return std::nullopt;
      inputs.push_back(path->node);
      arms.push_back(make_and(path->checked));
      united.search.cost += path->search.cost;
      united.search.rows = std::min(united.search.rows + path->search.rows, costs_.size().rows);
      united.search.clustering = std::min(united.search.clustering, path->search.clustering);
      const auto is_decided = [&](const ExprPtr& term) { return path->decides(term); };
      if (!std::ranges::all_of(terms, is_decided)) united.decided.clear();
    }
    united.checked = {make_or(std::move(arms))};
    united.node = make_bitmap_node(plan::BitmapOr{}, std::move(inputs), united.search);
    return united;
  }

  // Conditions on one column are far from independent, so the second would promise too much.
  bool share_a_column(const BitmapPath& left, const BitmapPath& right) const {
    const ExprPtr others = make_and(right.checked);
    return reads_any(*make_and(left.checked), [&](ColumnId id) {
      return table_.defines(id) && reads_any(*others, [&](ColumnId other) { return other == id; });
    });
  }

  // Starts with the cheapest, and adds each other that saves more fetches than it costs.
  BitmapPath intersect_best(std::vector<BitmapPath> paths) const {
    std::ranges::stable_sort(paths, {},
                             [&](const BitmapPath& path) { return total_cost(path.search); });
    BitmapPath best = paths.front();
    std::vector<PlanPtr> inputs = {best.node};
    for (const BitmapPath& path : std::span(paths).subspan(1)) {
      const ScanCosts::Search both{
          best.search.cost + path.search.cost + path.search.rows * cost::kIndexEntry,
          best.search.rows * path.search.rows / costs_.size().rows};
      if (share_a_column(best, path) || total_cost(both) >= total_cost(best.search)) continue;
      best.search = both;
      best.checked.insert(best.checked.end(), path.checked.begin(), path.checked.end());
      best.decided.insert(best.decided.end(), path.decided.begin(), path.decided.end());
      inputs.push_back(path.node);
    }
    if (inputs.size() > 1)
      best.node = make_bitmap_node(plan::BitmapAnd{}, std::move(inputs), best.search);
    return best;
  }

  const TableSource& table_;
  const ScanCosts& costs_;
  const std::vector<IndexPtr> indexes_;
};

}  // namespace

PlanPtr plan_bitmap_scan(Planning& planning, const TableSource& table, const Conjuncts& conjuncts,
                         const ScanCosts& costs) {
  const std::optional<BitmapPath> path =
      BitmapPlanner(planning, table, costs).best_for(conjuncts, {});
  if (!path) return nullptr;
  Conjuncts filter = conjuncts;
  std::erase_if(filter, [&](const ExprPtr& conjunct) { return path->decides(conjunct); });
  const double startup = cost::penalty_unless(planning.settings().enable_bitmapscan) +
                         cost::kBitmapSetup + path->search.cost;
  return costs.finish(
      {.operation = plan::BitmapHeapScan{table, combine(path->checked)}, .inputs = {path->node}},
      filter,
      {startup, startup + costs.ordered_fetches(path->search),
       cost::clamp_rows(path->search.rows)});
}

}  // namespace sw
