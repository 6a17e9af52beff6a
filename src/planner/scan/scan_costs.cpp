#include "planner/scan/scan_costs.h"

#include <algorithm>
#include <cmath>

#include "planner/cost/cost_model.h"
#include "planner/plan_builder.h"
#include "table/table_index.h"

namespace sw {

ScanCosts::ScanCosts(Planning& planning, const TableSource& table, const Conjuncts& conjuncts)
    : planning_(planning),
      table_(table),
      size_(planning.estimator().size_of(table)),
      result_rows_(cost::clamp_rows(size_.rows * selectivity(conjuncts))) {}

double ScanCosts::selectivity(const Conjuncts& conjuncts) const {
  return planning_.estimator().selectivity(conjuncts, &table_);
}

ScanCosts::Search ScanCosts::search(const IndexUse& use) const {
  const Estimator& estimator = planning_.estimator();
  double descents = 1;
  for (const plan::IndexCondition& condition : use.conditions) {
    if (condition.op == ScanKey::Op::kIn) descents *= estimator.list_length(condition.argument);
  }
  const ColumnFacts* leading = estimator.facts_of(use.keys.front());
  const bool is_known = leading != nullptr && leading->statistics != nullptr;
  const double correlation = is_known ? leading->statistics->correlation : 0;
  const double clustering = correlation * correlation;
  if (use.finds_at_most_one_row()) return {cost::kIndexDescent + cost::kIndexEntry, 1, clustering};

  const double index_pages = use.index->index->page_count();
  const double found = selectivity(use.checked_clauses());
  if (use.index->definition.method->traits().summarizes) {
    // Whole ranges are read, and only a column in the table's order lets any be skipped.
    const double range = use.index->definition.shape.options.pages_per_range;
    const double ordered_part = std::min(1.0, found + range / (size_.pages + 1));
    return {cost::kIndexDescent + index_pages * cost::kSequentialPage,
            cost::clamp_rows(size_.rows * std::lerp(1.0, ordered_part, clustering)), 1};
  }
  const double part = selectivity(use.bounding_clauses());
  const double entries = size_.rows * selectivity(use.predicate) * part;
  return {std::max(descents, 1.0) * cost::kIndexDescent + entries * cost::kIndexEntry +
              index_pages * part * cost::kRandomPage,
          cost::clamp_rows(size_.rows * found), clustering};
}

double ScanCosts::page_reads(const Search& found) const {
  const double together = std::ceil(size_.pages * found.rows / size_.rows);
  const double at_random = size_.pages * -std::expm1(-found.rows / size_.pages);
  return std::lerp(at_random, together, found.clustering) * cost::kRandomPage;
}

double ScanCosts::scattered_fetches(const Search& found) const {
  return page_reads(found) + found.rows * (1 - found.clustering) * cost::kScatteredFetch;
}

double ScanCosts::ordered_fetches(const Search& found) const {
  return page_reads(found) + found.rows * cost::kOrderedFetch;
}

int ScanCosts::used_width() const {
  int width = 0;
  for (ColumnNo number = 0; number < table_.column_count; ++number) {
    const ColumnId id = table_.id_of(number);
    if (!planning_.is_used(id)) continue;
    width += planning_.estimator().width_of(make_column(table_.relation->columns[number].type, id));
  }
  return width;
}

PlanPtr ScanCosts::finish(PlanNode scan, const Conjuncts& filter, PlanEstimate estimate) const {
  scan.columns = ids_of(table_);
  scan.filter = combine(filter);
  estimate.total_cost += estimate.rows * (cost::kRow + evaluation_cost(scan.filter));
  estimate.rows = std::min(estimate.rows, result_rows_);
  estimate.width = used_width();
  scan.estimate = estimate;
  return share(std::move(scan));
}

}  // namespace sw
