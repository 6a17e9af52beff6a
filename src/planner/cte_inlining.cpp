#include "planner/cte_inlining.h"

#include <algorithm>

#include "base/stack_depth.h"
#include "expr/fold.h"

namespace sw {

namespace {

// Whether running a part of a query again gives the same rows, and has no effect.
class RepeatabilityTest {
 public:
  explicit RepeatabilityTest(const BoundStatement& statement) : statement_(statement) {}

  bool passes(const QueryPtr& query) const {
    check_stack_depth();
    return passes(query->from) && passes(query->where) && passes(query->group_by) &&
           passes(query->aggregates) && passes(query->having) && passes(query->windows) &&
           passes(query->expansions) && passes(query->targets) && passes(query->offset) &&
           passes(query->limit);
  }

 private:
  bool passes(const ExprPtr& expr) const {
    if (expr == nullptr) return true;
    bool result = !has_effects(*expr);
    walk(*expr, [&](const Expr& node) {
      const auto* call = node.as<SubqueryNode>();
      if (call != nullptr) result = result && passes(statement_.subqueries[call->index].query);
    });
    return result;
  }

  template <typename Item>
  bool passes(const std::vector<Item>& items) const {
    return std::ranges::all_of(items, [this](const Item& item) { return passes(item); });
  }

  bool passes(const FromItemPtr& item) const {
    check_stack_depth();
    if (item == nullptr) return true;
    return std::visit([this](const auto& source) { return passes(source); }, item->source);
  }

  bool passes(const JoinSource& join) const {
    return passes(join.left) && passes(join.right) && passes(join.condition);
  }
  bool passes(const SetOperationSource& operation) const {
    return passes(operation.left) && passes(operation.right);
  }
  bool passes(const AggregateCall& call) const {
    return passes(call.args) && passes(call.order_by) && passes(call.filter);
  }
  bool passes(const Window& window) const {
    return passes(window.partition_by) && passes(window.order_by) && passes(window.calls);
  }
  bool passes(const WindowCall& call) const { return passes(call.args) && passes(call.filter); }
  bool passes(const ComputedColumn& column) const { return passes(column.value); }
  bool passes(const SortKey& key) const { return passes(key.value); }
  bool passes(const SubquerySource& source) const { return passes(source.query); }
  bool passes(const ValuesSource& values) const { return passes(values.rows); }
  bool passes(const FunctionSource& functions) const { return passes(functions.calls); }
  bool passes(const FunctionCall& call) const { return passes(call.call); }
  bool passes(const TableSource& table) const { return !table.lock; }
  // Another WITH query that does not pass is not inlined either, and so keeps its rows.
  bool passes(const CteSource&) const { return true; }

  const BoundStatement& statement_;
};

}  // namespace

bool is_inlined(const BoundStatement& statement, const Cte& cte) {
  const auto* query = std::get_if<QueryPtr>(&cte.body);
  if (query == nullptr || cte.is_recursive || cte.reference_count != 1) return false;
  if (cte.materialization == Cte::Materialization::kAlways || !cte.outer_columns.empty()) {
    return false;
  }
  return RepeatabilityTest(statement).passes(*query);
}

}  // namespace sw
