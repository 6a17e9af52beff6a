#include "planner/scan/virtual_path.h"

#include <algorithm>

#include "catalog/entries/virtual_table_entry.h"
#include "planner/cost/cost_model.h"
#include "planner/plan_builder.h"
#include "planner/scan/index_match.h"
#include "types/builtin_types.h"

namespace sw {

namespace {

// A plan that counted the catalog's objects would be outdated by all DDL. These guesses assume a
// large catalog, because lookups cost little in a small one too.
constexpr double kGuessedVirtualRows = 1000;
constexpr double kGuessedListedKeys = 10;
constexpr double kCatalogWalkCost = 10'000;
constexpr int kGuessedVirtualColumnBytes = 8;

PlanPtr virtual_leaf(Planning& planning, PlanNode::Operation operation, const TableSource& table,
                     double rows, double search_cost) {
  PlanNode node{.operation = std::move(operation), .columns = ids_of(table)};
  const auto used =
      std::ranges::count_if(node.columns, [&](ColumnId id) { return planning.is_used(id); });
  node.estimate = {search_cost, search_cost + rows * cost::kRow, rows,
                   static_cast<int>(used) * kGuessedVirtualColumnBytes};
  return share(std::move(node));
}

// What the clause says that the column equals: a value or an array of them. Null if it says
// neither.
ExprPtr sought_by(const ExprPtr& clause, const TableSource& table, ColumnNo column) {
  const auto is_lookup = [&](const ExprPtr& key, const ExprPtr& sought) {
    // The equality of char(n) ignores trailing spaces, which a lookup does not.
    return column_id_of(key) == table.id_of(column) && key->type.type->oid() != type_oid::kBpchar &&
           is_constant_for_scan(*sought, table);
  };
  if (is_membership_test(*clause)) {
    return is_lookup(clause->args[0], clause->args[1]) ? clause->args[1] : nullptr;
  }
  const std::optional<BinaryComparison> comparison = as_comparison(*clause);
  if (!comparison || comparison->op != Comparison::kEqual) return nullptr;
  if (is_lookup(comparison->left, comparison->right)) return comparison->right;
  return is_lookup(comparison->right, comparison->left) ? comparison->left : nullptr;
}

}  // namespace

PlanPtr plan_virtual_scan(Planning& planning, const TableSource& table,
                          const Conjuncts& conjuncts) {
  if (PlanPtr lookup = plan_virtual_lookup(planning, table, conjuncts)) return lookup;
  const auto* entry = table.relation->as<VirtualTableEntry>();
  const double search_cost = entry != nullptr && !entry->keys.empty() ? kCatalogWalkCost : 0;
  return add_filter(
      planning,
      virtual_leaf(planning, plan::VirtualScan{table}, table, kGuessedVirtualRows, search_cost),
      conjuncts);
}

PlanPtr plan_virtual_lookup(Planning& planning, const TableSource& table,
                            const Conjuncts& conjuncts) {
  const auto* entry = table.relation->as<VirtualTableEntry>();
  if (entry == nullptr || !planning.settings().enable_indexscan) return nullptr;
  for (const ColumnNo column : entry->keys) {
    for (const ExprPtr& clause : conjuncts) {
      const ExprPtr sought = sought_by(clause, table, column);
      if (sought == nullptr) continue;
      const double keys = is_membership_test(*clause) ? kGuessedListedKeys : 1;
      Conjuncts remaining = conjuncts;
      std::erase(remaining, clause);
      return add_filter(planning,
                        virtual_leaf(planning, plan::VirtualLookup{table, column, sought, clause},
                                     table, keys, keys * cost::kIndexDescent),
                        remaining);
    }
  }
  return nullptr;
}

}  // namespace sw
