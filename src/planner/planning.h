// What the parts of the planner share while they work on one statement.
#pragma once

#include <span>
#include <vector>

#include "planner/cost/estimator.h"
#include "planner/planner_settings.h"

namespace sw {

class Snapshot;

// What is asked of a plan, besides the right rows.
struct RowGoal {
  std::span<const SortKey> order;
  // The part of the rows that is likely to be read.
  double fraction = 1;
};

class Planning {
 public:
  Planning(Plan& plan, const CatalogSnapshot& catalog, const PlannerSettings& settings,
           const Snapshot& snapshot, KnownValues& known);

  const BoundStatement& statement() const { return *plan_.statement; }
  const CatalogSnapshot& catalog() const { return catalog_; }
  const PlannerSettings& settings() const { return settings_; }
  Estimator& estimator() { return estimator_; }

  const Interrupt& interrupt() const;
  // The values that the statement is about to run with. The plan will not be used for others.
  Row commit_to_parameters();
  ExprPtr fold(const ExprPtr& expr) const;
  Conjuncts simplify(const ExprPtr& condition) const {
    return simplify_condition(condition, &interrupt());
  }

  ColumnId new_column();
  // Whatever reads a table's column says so before the table's scan is planned, because an
  // index-only scan must cover them all. `expr` may be null.
  void mark_used(const ExprPtr& expr);
  void mark_used(ColumnId id) { used_[id] = true; }
  bool is_used(ColumnId id) const { return used_[id]; }

  std::vector<IndexPtr> readable_indexes(const TableSource& table);
  // An estimate, or a guess if that WITH query has not been planned yet.
  double rows_of_cte(std::uint32_t index) const;

 private:
  Plan& plan_;
  const CatalogSnapshot& catalog_;
  const PlannerSettings& settings_;
  const Snapshot& snapshot_;
  const Row parameters_;
  Estimator estimator_;
  std::vector<bool> used_;
};

}  // namespace sw
