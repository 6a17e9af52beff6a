#include "planner/scan/access_path.h"

#include <algorithm>
#include <cmath>

#include "catalog/entries/table_entry.h"
#include "planner/cost/cost_model.h"
#include "planner/plan_builder.h"
#include "planner/scan/index_match.h"
#include "table/table.h"

namespace sw {

namespace {

class ScanChooser {
 public:
  ScanChooser(Planning& planning, const TableSource& table, const Conjuncts& conjuncts)
      : planning_(planning),
        table_(table),
        conjuncts_(conjuncts),
        size_(planning.estimator().size_of(table)),
        rows_(cost::clamp_rows(size_.rows * selectivity(conjuncts))) {}

  PlanPtr choose(std::span<const SortKey> order) {
    const Settings& settings = planning_.settings();
    if (order.empty() && settings.enable_tidscan) {
      if (PlanPtr scan = tid_scan()) return scan;
    }
    PlanPtr best = order.empty() ? sequential_scan() : nullptr;
    for (const IndexPtr& index : planning_.readable_indexes(table_)) {
      const std::optional<IndexUse> use = match_index(index, table_, conjuncts_);
      if (!use) continue;
      const std::optional<IndexUse::Direction> direction = use->direction_for(order);
      if (!direction) continue;
      const bool index_only = settings.enable_indexonlyscan && covers_used_columns(*index);
      const bool is_useful =
          !use->conditions.empty() || !use->predicate.empty() || !order.empty() || index_only;
      if (!is_useful) continue;

      PlanPtr scan = index_scan(*use, *direction == IndexUse::Direction::kBackward, index_only);
      // Reading a tiny table whole saves next to nothing, and is ruinous once it has grown.
      if (use->finds_at_most_one_row() && settings.enable_indexscan) return scan;
      best = cheaper(std::move(best), std::move(scan));
    }
    return best;
  }

 private:
  double selectivity(const Conjuncts& conjuncts) {
    return planning_.estimator().selectivity(conjuncts, &table_);
  }

  int used_width() const {
    int width = 0;
    for (ColumnNo number = 0; number < table_.column_count; ++number) {
      const ColumnId id = table_.id_of(number);
      if (!planning_.is_used(id)) continue;
      width +=
          planning_.estimator().width_of(make_column(table_.relation->columns[number].type, id));
    }
    return width;
  }

  // `estimate` is for the rows that are read, before the filter.
  PlanPtr finish(PlanNode::Operation scan, const Conjuncts& filter, PlanEstimate estimate) const {
    PlanNode node{
        .operation = std::move(scan), .columns = ids_of(table_), .filter = combine(filter)};
    estimate.total_cost += estimate.rows * (cost::kRow + evaluation_cost(node.filter));
    estimate.rows = std::min(estimate.rows, rows_);
    estimate.width = used_width();
    node.estimate = estimate;
    return share(std::move(node));
  }

  PlanPtr sequential_scan() const {
    const double penalty = cost::penalty_unless(planning_.settings().enable_seqscan);
    return finish(plan::SeqScan{table_}, conjuncts_,
                  {penalty, penalty + size_.pages * cost::kSequentialPage, size_.rows});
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
        return finish(plan::TidScan{table_, right, clause}, remaining, {0, cost::kRandomPage, 1});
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
                            definition.shape.keys[position].key.type->key_is_lossless();
      if (number && is_exact) std::erase(missing, table_.id_of(*number));
    }
    return std::ranges::none_of(missing, [&](ColumnId id) { return planning_.is_used(id); });
  }

  // Rows that are stored in the index's order share their pages; others each need their own.
  double heap_cost(const IndexUse& use, double rows) const {
    const ColumnFacts* leading = planning_.estimator().facts_of(use.keys.front());
    const bool is_known = leading != nullptr && leading->statistics != nullptr;
    const double correlation = is_known ? leading->statistics->correlation : 0;
    const double clustered = std::ceil(size_.pages * rows / size_.rows) * cost::kRandomPage;
    if (use.index->definition.method->traits().summarizes) {
      // Whole ranges are read, and only a column in the table's order lets any be skipped.
      const double range = use.index->definition.shape.options.pages_per_range;
      const double ordered_part = std::min(1.0, rows / size_.rows + range / (size_.pages + 1));
      return std::lerp(1.0, ordered_part, correlation * correlation) *
             (size_.pages * cost::kSequentialPage + size_.rows * cost::kRow * 2);
    }
    const double scattered =
        std::min(rows, size_.pages) * cost::kRandomPage + rows * cost::kScatteredFetch;
    return std::lerp(scattered, clustered, correlation * correlation);
  }

  PlanPtr index_scan(const IndexUse& use, bool backward, bool index_only) {
    Conjuncts checked = use.predicate;
    double descents = 1;
    for (const plan::IndexCondition& condition : use.conditions) {
      checked.push_back(condition.clause);
      if (condition.op == ScanKey::Op::kIn) descents *= estimate_list_length(*condition.argument);
    }
    const bool is_single = use.finds_at_most_one_row();
    const double part = selectivity(use.bounding_clauses());
    const double entries = is_single ? 1 : size_.rows * selectivity(use.predicate) * part;
    const double rows = is_single ? 1 : cost::clamp_rows(size_.rows * selectivity(checked));

    double heap = heap_cost(use, rows);
    if (index_only) heap *= 1 - table_.relation->as<TableEntry>()->table->all_visible_fraction();
    // A bitmap scan is PostgreSQL's other way to search an index, so its switch allows ours too.
    const Settings& settings = planning_.settings();
    const bool is_enabled =
        settings.enable_indexscan || (settings.enable_bitmapscan && !settings.enable_seqscan);
    const double penalty = cost::penalty_unless(is_enabled);
    const double search = descents * cost::kIndexDescent + entries * cost::kIndexEntry +
                          use.index->index->page_count() * part * cost::kRandomPage;
    return finish(plan::IndexScan{table_, use.index, use.conditions, backward, index_only},
                  use.remaining, {penalty + cost::kIndexDescent, penalty + search + heap, rows});
  }

  Planning& planning_;
  const TableSource& table_;
  const Conjuncts& conjuncts_;
  const TableSize size_;
  const double rows_;
};

}  // namespace

PlanPtr plan_table_scan(Planning& planning, const TableSource& table, const Conjuncts& conjuncts,
                        std::span<const SortKey> order) {
  return ScanChooser(planning, table, conjuncts).choose(order);
}

}  // namespace sw
