#include "planner/planning.h"

#include "catalog/catalog_snapshot.h"
#include "expr/fold.h"
#include "table/table_index.h"
#include "txn/transaction.h"

namespace sw {

Planning::Planning(Plan& plan, const CatalogSnapshot& catalog, const PlannerSettings& settings,
                   const Snapshot& snapshot, KnownValues& known)
    : plan_(plan),
      catalog_(catalog),
      settings_(settings),
      snapshot_(snapshot),
      parameters_(known.parameters()),
      estimator_(catalog, known, plan),
      used_(plan.frame_size) {}

const Interrupt& Planning::interrupt() const { return snapshot_.transaction().interrupt(); }

Row Planning::commit_to_parameters() {
  plan_.may_be_cached = false;
  return parameters_;
}

ExprPtr Planning::fold(const ExprPtr& expr) const { return fold_constants(expr, &interrupt()); }

ColumnId Planning::new_column() {
  used_.push_back(false);
  return static_cast<ColumnId>(plan_.frame_size++);
}

void Planning::mark_used(const ExprPtr& expr) {
  if (expr != nullptr) for_each_column(*expr, [&](ColumnId id) { mark_used(id); });
}

std::vector<IndexPtr> Planning::readable_indexes(const TableSource& table) {
  std::vector<IndexPtr> indexes = catalog_.indexes_of(table.relation->oid);
  const auto is_unreadable = [&](const IndexPtr& entry) {
    return !entry->index->is_readable_by(snapshot_);
  };
  if (std::erase_if(indexes, is_unreadable) > 0) plan_.may_be_cached = false;
  return indexes;
}

double Planning::rows_of_cte(std::uint32_t index) const {
  constexpr double kGuess = 1000;
  const PlanPtr& root = plan_.ctes[index].root;
  return root == nullptr ? kGuess : root->estimate.rows;
}

}  // namespace sw
