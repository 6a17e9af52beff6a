#include "planner/scan/access_path.h"

#include <algorithm>

#include "catalog/entries/table_entry.h"
#include "planner/cost/cost_model.h"
#include "planner/plan_builder.h"
#include "planner/scan/bitmap_path.h"
#include "planner/scan/row_comparison.h"
#include "table/table.h"

namespace sw {

namespace {

class ScanChooser {
 public:
  ScanChooser(Planning& planning, const TableSource& table, const Conjuncts& conjuncts)
      : planning_(planning),
        table_(table),
        conjuncts_(conjuncts),
        costs_(planning, table, conjuncts) {}

  PlanPtr choose(const RowGoal& goal) const {
    const PlannerSettings& settings = planning_.settings();
    if (table_.cursor_row != nullptr) return goal.order.empty() ? cursor_scan() : nullptr;
    if (goal.order.empty() && settings.enable_tidscan) {
      if (PlanPtr scan = tid_scan()) return scan;
    }
    PlanPtr best = goal.order.empty() ? sequential_scan() : nullptr;
    for (const IndexPtr& index : planning_.readable_indexes(table_)) {
      const std::optional<IndexUse> use = match_index(index, table_, conjuncts_);
      PlanPtr scan = use ? index_scan(*use, goal.order) : nullptr;
      if (scan == nullptr) continue;
      // Reading a tiny table whole saves next to nothing, and is ruinous once it has grown.
      if (use->finds_at_most_one_row() && settings.enable_indexscan) return scan;
      best = cheaper(std::move(best), std::move(scan), goal.fraction);
    }
    if (!goal.order.empty()) return best;
    return cheaper(best, plan_bitmap_scan(planning_, table_, conjuncts_, costs_), goal.fraction);
  }

 private:
  PlanPtr sequential_scan() const {
    const double penalty = cost::penalty_unless(planning_.settings().enable_seqscan);
    const TableSize& size = costs_.size();
    return costs_.finish({plan::SeqScan{table_}}, conjuncts_,
                         {penalty, penalty + size.pages * cost::kSequentialPage, size.rows});
  }

  PlanPtr cursor_scan() const {
    return costs_.finish({plan::TidScan{table_, table_.cursor_row, table_.cursor_row}}, conjuncts_,
                         {0, cost::kRandomPage, 1});
  }

  PlanPtr tid_scan() const {
    for (const ExprPtr& clause : conjuncts_) {
      const std::optional<BinaryComparison> comparison = as_comparison(*clause);
      if (!comparison || comparison->op != Comparison::kEqual) continue;
      for (const auto& [op, left, right] : {*comparison, comparison->commuted()}) {
        const bool is_ctid = column_id_of(left) == table_.id_of(SystemColumn::kCtid);
        if (!is_ctid || !is_constant_for_scan(*right, table_)) continue;
        Conjuncts remaining = conjuncts_;
        std::erase(remaining, clause);
        return costs_.finish({plan::TidScan{table_, right, clause}}, remaining,
                             {0, cost::kRandomPage, 1});
      }
    }
    return nullptr;
  }

  bool covers_used_columns(const IndexEntry& index) const {
    const IndexDefinition& definition = index.definition;
    if (!definition.method->traits().returns_values) return false;
    std::vector<ColumnId> missing = ids_of(table_);
    for (std::size_t position = 0; position < definition.values.size(); ++position) {
      const std::optional<ColumnNo> number = index.table_column(position);
      const bool is_exact = position >= definition.shape.keys.size() ||
                            (definition.shape.keys[position].key.type->key_is_lossless() &&
                             definition.method->can_return(definition.shape.keys[position]));
      if (number && is_exact) std::erase(missing, table_.id_of(*number));
    }
    return std::ranges::none_of(missing, [&](ColumnId id) { return planning_.is_used(id); });
  }

  // Null if the index cannot give the order, or is of no use.
  PlanPtr index_scan(const IndexUse& use, std::span<const SortKey> order) const {
    // Its matches are pages, which only a bitmap can hold.
    if (use.index->definition.method->traits().summarizes) return nullptr;
    const PlannerSettings& settings = planning_.settings();
    const std::optional<IndexUse::Direction> direction = use.direction_for(order);
    plan::IndexScan scan{
        .table = table_,
        .index = use.index,
        .conditions = use.conditions,
        .parts = split_at_row_comparison(use, table_),
        .nearest = use.nearest_for(order, table_),
        .backward = direction == IndexUse::Direction::kBackward,
        .index_only = settings.enable_indexonlyscan && covers_used_columns(*use.index)};
    if (!scan.nearest && !(direction && use.can_search())) return nullptr;
    if (use.checked_clauses().empty() && order.empty() && !scan.index_only) return nullptr;
    if (scan.backward) std::ranges::reverse(scan.parts);

    const ScanCosts::Search search = costs_.search(use);
    double heap = costs_.scattered_fetches(search);
    if (scan.index_only)
      heap *= 1 - table_.relation->as<TableEntry>()->table->all_visible_fraction();
    const double penalty = cost::penalty_unless(settings.enable_indexscan);
    return costs_.finish(
        {std::move(scan)}, use.remaining,
        {penalty + cost::kIndexDescent, penalty + search.cost + heap, search.rows});
  }

  Planning& planning_;
  const TableSource& table_;
  const Conjuncts& conjuncts_;
  const ScanCosts costs_;
};

}  // namespace

PlanPtr plan_table_scan(Planning& planning, const TableSource& table, const Conjuncts& conjuncts,
                        const RowGoal& goal) {
  return ScanChooser(planning, table, conjuncts).choose(goal);
}

}  // namespace sw
