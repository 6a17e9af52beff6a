#include "planner/query_planner.h"

#include <algorithm>

#include "base/stack_depth.h"
#include "expr/fold.h"
#include "planner/cost/cost_model.h"
#include "planner/grouping_planner.h"
#include "planner/join/join_search.h"
#include "planner/leakproof.h"
#include "planner/plan_builder.h"
#include "planner/window_planner.h"

namespace sw {

namespace {

void collect_locked_tables(const FromItem& item, std::vector<TableSource>& tables) {
  check_stack_depth();
  if (const auto* join = item.as<JoinSource>()) {
    collect_locked_tables(*join->left, tables);
    collect_locked_tables(*join->right, tables);
  } else if (const auto* table = item.as<TableSource>(); table != nullptr && table->lock) {
    tables.push_back(*table);
  }
}

// The tables of the query's own FROM clause whose rows it locks.
std::vector<TableSource> locked_tables(const Query& query) {
  std::vector<TableSource> tables;
  if (query.from != nullptr) collect_locked_tables(*query.from, tables);
  return tables;
}

// Whether dropping rows by this condition before the select list is the same as doing so after.
bool may_push_into(const Query& query, bool is_security_barrier, const ExprPtr& condition) {
  if (query.offset != nullptr || query.limit != nullptr || query.has_distinct_on) return false;
  if (!query.windows.empty() || !query.expansions.empty()) return false;
  const ExprPtr inside = substitute(condition, query.targets);
  // Each level of nested queries could multiply its size, or add to its height.
  constexpr std::uint32_t kMaxSize = 10'000;
  constexpr std::uint32_t kMaxHeight = 100;
  if (inside->size > std::max(kMaxSize, condition->size) ||
      inside->height > std::max(kMaxHeight, condition->height)) {
    return false;
  }
  // The select list counts too, since it would then be computed for hidden rows.
  if (is_security_barrier && !is_leakproof(*inside)) return false;
  // A subquery in the select list would run twice, and might be volatile.
  return !is_volatile(*inside) && !has_subquery(*inside);
}

class QueryPlanner {
 public:
  // `pushed` read what the targets read.
  QueryPlanner(Planning& planning, const Query& query, const Conjuncts& pushed)
      : planning_(planning),
        query_(query),
        where_(planning.simplify(query.where)),
        having_(planning.simplify(query.having)),
        locked_(locked_tables(query)) {
    Conjuncts& last = query.is_grouped ? having_ : where_;
    last.insert(last.end(), pushed.begin(), pushed.end());
    move_having_to_where();
    for (const ComputedColumn& target : query.targets) {
      targets_.push_back({target.id, planning.fold(target.value)});
    }
    mark_used_columns();
  }

  PlanPtr best_plan(bool is_for_first_row = false) {
    check_stack_depth();
    planning_.interrupt().check();
    const JoinGraph graph(planning_, query_.from, where_);
    JoinSearch search(planning_, graph);
    if (!locked_.empty()) locking_ = {locked_, graph.padded_sides(), graph.recheck(), targets_};

    PlanPtr rows =
        query_.is_grouped ? plan_grouping(planning_, query_, where_, search) : search.best_plan();
    rows = add_filter(planning_, std::move(rows), having_);
    rows = add_windows(planning_, std::move(rows), query_.windows, targets_);
    if (!query_.expands_after_sorting) rows = add_expansions(std::move(rows));
    planning_.estimator().learn_copies(targets_);

    const double count = rows->estimate.rows;
    const double wanted =
        is_for_first_row ? 1 : rows_wanted(planning_, query_.offset, query_.limit, count);
    const PlanPtr streaming = plan_streaming(search, wanted / count);
    rows = cheaper(streaming, finish(std::move(rows), 0), is_for_first_row ? 1 / count : 1);
    return add_cte_restarts(std::move(rows), query_);
  }

 private:
  bool has_plain_distinct() const { return !query_.distinct_on.empty() && !query_.has_distinct_on; }

  bool expands_late() const { return query_.expands_after_sorting && !query_.expansions.empty(); }

  // A condition on the group keys alone keeps or drops whole groups.
  void move_having_to_where() {
    if (query_.group_by.empty()) return;
    const auto is_aggregate = [&](ColumnId id) {
      return std::ranges::count(query_.aggregates, id, &AggregateCall::id) > 0;
    };
    std::erase_if(having_, [&](const ExprPtr& condition) {
      const ExprPtr earlier = substitute(condition, query_.group_by);
      if (reads_any(*earlier, is_aggregate) || is_volatile(*earlier) || has_subquery(*earlier)) {
        return false;
      }
      where_.push_back(earlier);
      return true;
    });
  }

  void mark_used_columns() {
    const auto mark_all = [&](const auto& items) {
      for (const auto& item : items) planning_.mark_used(item.value);
    };
    const auto mark_call = [&](const auto& call) {
      for (const ExprPtr& arg : call.args) planning_.mark_used(arg);
      planning_.mark_used(call.filter);
    };
    mark_all(targets_);
    mark_all(query_.group_by);
    std::ranges::for_each(query_.expansions, mark_all);
    for (const AggregateCall& call : query_.aggregates) {
      mark_call(call);
      mark_all(call.order_by);
    }
    for (const Window& window : query_.windows) {
      for (const ExprPtr& key : window.partition_by) planning_.mark_used(key);
      mark_all(window.order_by);
      std::ranges::for_each(window.calls, mark_call);
    }
    for (const TableSource& table : locked_) planning_.mark_used(table.id_of(SystemColumn::kCtid));
  }

  PlanPtr add_expansions(PlanPtr rows) const {
    for (const auto& calls : query_.expansions) rows = add_expansion(std::move(rows), calls);
    return rows;
  }

  static PlanPtr add_expansion(PlanPtr rows, const std::vector<ComputedColumn>& calls) {
    constexpr double kGuessedRowsPerCall = 10;
    FunctionSource functions;
    for (const ComputedColumn& call : calls) {
      functions.calls.push_back({call.value, {{call.id, call.value->type}}});
    }
    PlanNode node = node_over(std::move(rows), plan::FunctionScan{std::move(functions)});
    node.columns = ids_of(calls);
    node.estimate.rows *= kGuessedRowsPerCall;
    node.estimate.total_cost += node.estimate.rows * cost::kRow;
    return share(std::move(node));
  }

  std::vector<ExprPtr> distinct_on_keys() const {
    std::vector<ExprPtr> keys;
    for (const ColumnId id : query_.distinct_on) {
      keys.push_back(reference_to(*std::ranges::find(targets_, id, &ComputedColumn::id)));
    }
    return keys;
  }

  // ORDER BY, and then the keys of DISTINCT ON that it lacks.
  std::vector<SortKey> sort_keys() const {
    std::vector<SortKey> keys = query_.order_by;
    if (!query_.has_distinct_on) return keys;
    for (const ExprPtr& value : distinct_on_keys()) {
      const auto is_same = [&](const SortKey& key) { return are_equal(*key.value, *value); };
      if (std::ranges::none_of(keys, is_same)) keys.push_back({.value = value});
    }
    return keys;
  }

  // A plan whose first rows come early: an index gives the order, or for a part of the rows, the
  // start of it. Null if there is none.
  PlanPtr plan_streaming(JoinSearch& search, double fraction) {
    const bool keeps_order = !query_.is_grouped && query_.windows.empty() &&
                             query_.expansions.empty() && !has_plain_distinct();
    if (!keeps_order) return nullptr;
    std::vector<SortKey> order = sort_keys();
    if (order.empty()) return fraction < 1 ? finish(search.best_plan({{}, fraction}), 0) : nullptr;

    for (SortKey& key : order) key.value = substitute(key.value, targets_);
    do {
      if (PlanPtr rows = search.best_plan({order, fraction}))
        return finish(std::move(rows), order.size());
      order.pop_back();
    } while (fraction < 1 && !order.empty());
    return nullptr;
  }

  // Dear or volatile targets wait until the sort is over, since a LIMIT may never ask for them.
  // So does a stable one after a volatile one, whose effect it may be meant to see.
  bool is_postponed(const ComputedColumn& target, bool follows_volatile) const {
    const bool is_key = std::ranges::any_of(
        sort_keys(), [&](const SortKey& key) { return column_id_of(key.value) == target.id; });
    const Volatility least = follows_volatile ? Volatility::kStable : Volatility::kVolatile;
    return !is_key &&
           (expands_late() || has_subquery(*target.value) || volatility_of(*target.value) >= least);
  }

  // The rows are already in the order of the first `presorted` sort keys.
  PlanPtr finish(PlanPtr rows, std::size_t presorted) {
    std::vector<ComputedColumn> postponed;
    if (has_plain_distinct()) {
      rows = plan_distinct(planning_, std::move(rows), targets_);
    } else {
      std::vector<ComputedColumn> early;
      bool follows_volatile = false;
      for (const ComputedColumn& target : targets_) {
        (is_postponed(target, follows_volatile) ? postponed : early).push_back(target);
        follows_volatile |= is_volatile(*target.value);
      }
      rows = add_outputs(std::move(rows), early);
    }
    plan::Sort sort = make_sort();
    sort.presorted = presorted;
    rows = add_sort(planning_, std::move(rows), std::move(sort));
    if (query_.has_distinct_on) rows = add_unique(planning_, std::move(rows), distinct_on_keys());
    if (expands_late()) rows = add_expansions(std::move(rows));
    rows = add_outputs(std::move(rows), postponed);
    if (locking_) rows = share(node_over(std::move(rows), *locking_));

    plan::Limit limit{query_.offset, query_.limit};
    if (query_.with_ties) {
      for (const SortKey& key : query_.order_by) limit.ties.push_back(key.value);
    }
    return with_output_width(*add_limit(planning_, std::move(rows), std::move(limit)));
  }

  plan::Sort make_sort() const {
    const auto is_repeatable = [](const ExprPtr& count) {
      return count == nullptr || !is_volatile(*count);
    };
    const bool is_bounded = !query_.has_distinct_on && !query_.with_ties && locked_.empty() &&
                            !expands_late() && is_repeatable(query_.offset) &&
                            is_repeatable(query_.limit);
    if (!is_bounded) return {sort_keys()};
    return {sort_keys(), query_.offset, query_.limit};
  }

  PlanPtr with_output_width(PlanNode node) {
    node.estimate.width = 0;
    for (const ComputedColumn& target : targets_) {
      node.estimate.width += planning_.estimator().width_of(target.value);
    }
    return share(std::move(node));
  }

  Planning& planning_;
  const Query& query_;
  Conjuncts where_;
  Conjuncts having_;
  const std::vector<TableSource> locked_;
  std::vector<ComputedColumn> targets_;
  std::optional<plan::LockRows> locking_;
};

}  // namespace

PlanPtr plan_query(Planning& planning, const Query& query) {
  return QueryPlanner(planning, query, {}).best_plan();
}

PlanPtr plan_first_row(Planning& planning, const Query& query) {
  return QueryPlanner(planning, query, {}).best_plan(true);
}

PlanPtr plan_filtered_query(Planning& planning, const Query& query, const Conjuncts& conjuncts,
                            const std::string& alias, bool is_security_barrier) {
  Conjuncts pushed;
  Conjuncts remaining;
  for (const ExprPtr& condition : conjuncts) {
    if (!may_push_into(query, is_security_barrier, condition)) {
      remaining.push_back(condition);
      continue;
    }
    for (ExprPtr& term : planning.simplify(substitute(condition, query.targets))) {
      pushed.push_back(std::move(term));
    }
  }
  PlanPtr rows = QueryPlanner(planning, query, pushed).best_plan();
  if (remaining.empty()) return rows;
  return add_filter(planning, share(node_over(std::move(rows), plan::SubqueryScan{alias})),
                    remaining);
}

PlanPtr plan_query_as(Planning& planning, const Query& query, std::span<const BoundColumn> columns,
                      const Conjuncts& conjuncts, const std::string& alias) {
  std::vector<ComputedColumn> copies;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    copies.push_back({columns[i].id, reference_to(query.targets[i])});
  }
  Conjuncts renamed;
  for (const ExprPtr& condition : conjuncts) renamed.push_back(substitute(condition, copies));
  PlanPtr rows = plan_filtered_query(planning, query, renamed, alias);
  planning.estimator().learn_copies(copies);
  return add_outputs(std::move(rows), copies);
}

std::vector<ColumnId> output_ids(const Query& query) {
  return ids_of(std::span(query.targets).first(query.output_count));
}

}  // namespace sw
