#include "planner/window_planner.h"

#include <algorithm>
#include <utility>

#include "planner/cost/cost_model.h"
#include "planner/plan_builder.h"

namespace sw {

namespace {

// The sort and the window both read a key, so a volatile one is computed before either. Keys that
// are written alike have one value, as those of a named window must.
std::vector<ComputedColumn> share_volatile_keys(Planning& planning, std::vector<Window>& windows,
                                                std::vector<ComputedColumn>& targets) {
  std::vector<ComputedColumn> keys;
  const auto read_existing = [&](ExprPtr& value) {
    const auto found = std::ranges::find_if(
        keys, [&](const ComputedColumn& key) { return are_equal(*key.value, *value); });
    if (found != keys.end()) value = reference_to(*found);
    return found != keys.end();
  };
  const auto share_key = [&](ExprPtr& value) {
    if (!is_volatile(*value)) return;
    value = planning.fold(value);
    if (read_existing(value)) return;
    keys.push_back({planning.new_column(), value});
    value = reference_to(keys.back());
  };
  for (Window& window : windows) {
    for (ExprPtr& value : window.partition_by) share_key(value);
    for (SortKey& key : window.order_by) share_key(key.value);
  }
  for (ComputedColumn& target : targets) read_existing(target.value);
  return keys;
}

PlanPtr add_window(Planning& planning, PlanPtr rows, const Window& window) {
  std::vector<SortKey> keys = ascending(window.partition_by);
  keys.insert(keys.end(), window.order_by.begin(), window.order_by.end());
  PlanNode node = node_over(add_sort(planning, std::move(rows), {std::move(keys)}),
                            plan::WindowAggregate{window});
  for (const WindowCall& call : window.calls) {
    node.columns.push_back(call.id);
    node.estimate.total_cost += node.estimate.rows * cost::kRow;
  }
  return share(std::move(node));
}

}  // namespace

PlanPtr add_windows(Planning& planning, PlanPtr rows, std::vector<Window> windows,
                    std::vector<ComputedColumn>& targets) {
  rows = add_outputs(std::move(rows), share_volatile_keys(planning, windows, targets));
  for (const Window& window : windows) rows = add_window(planning, std::move(rows), window);
  return rows;
}

}  // namespace sw
