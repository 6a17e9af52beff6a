// Aggregate calls. One belongs to the innermost query whose columns it reads, which need not be the
// query that it is written in.
#include <algorithm>

#include "base/sql_error.h"
#include "binder/aggregate_inputs.h"
#include "binder/expr/expr_binder.h"
#include "binder/expr/inspection.h"
#include "binder/expr/sameness.h"

namespace sw {
namespace {

Scope& find_aggregating_scope(Scope& scope, std::span<const ExprPtr> inputs) {
  for (Scope* level = &scope; level != nullptr; level = level->parent) {
    // MERGE_ACTION() is a column only to us.
    const auto is_its_column = [&](ColumnId id) {
      return scope.owner_of(id) == level && id != level->merge_action;
    };
    for (const ExprPtr& input : inputs) {
      if (reads_column(*input, is_its_column)) return *level;
    }
  }
  return scope;
}

void check_aggregate_input(const Scope& owner, const Expr& input) {
  if (auto at = owner.find_mention(input, [&](ColumnId id) { return owner.is_aggregate(id); })) {
    throw SqlError(SqlState::kGroupingError, "aggregate function calls cannot be nested").at(*at);
  }
  if (auto at = owner.find_mention(input, [&](ColumnId id) { return owner.is_window_call(id); })) {
    throw SqlError(SqlState::kGroupingError,
                   "aggregate function calls cannot contain window function calls")
        .at(*at);
  }
  const auto is_set = [&](ColumnId id) { return owner.expansion_step(id).has_value(); };
  if (auto at = owner.find_mention(input, is_set)) {
    throw SqlError(SqlState::kFeatureNotSupported,
                   "aggregate function calls cannot contain set-returning function calls")
        .hint("You might be able to move the set-returning function into a LATERAL FROM item.")
        .at(*at);
  }
}

void check_distinct_aggregate(const ast::FunctionCall& call, const AggregateCall& aggregate) {
  for (std::size_t i = 0; i < aggregate.args.size(); ++i) {
    const ast::ExprPtr& source = call.arguments[std::min(i, call.arguments.size() - 1)];
    require_equality({aggregate.args[i], source.get()});
  }
  for (std::size_t i = 0; i < aggregate.order_by.size(); ++i) {
    const ExprPtr& key = aggregate.order_by[i].value;
    const auto is_key = [&](const ExprPtr& argument) {
      return are_equal(*strip_relabels(argument), *strip_relabels(key));
    };
    if (std::ranges::any_of(aggregate.args, is_key)) continue;
    throw SqlError(SqlState::kInvalidColumnReference,
                   "in an aggregate with DISTINCT, ORDER BY expressions must appear in argument "
                   "list")
        .at(start_of(*call.order_by[i].expr));
  }
}

}  // namespace

ExprPtr ExprBinder::bind_node(const ast::Grouping& grouping, const ast::Expr& expr) {
  constexpr std::size_t kMaxArguments = 31;
  if (grouping.arguments.size() > kMaxArguments) {
    throw SqlError(SqlState::kTooManyArguments, "GROUPING must have fewer than 32 arguments")
        .at(expr.offset);
  }
  GroupingCall call{.offset = expr.offset};
  for (const Term& term : bind_list(grouping.arguments)) call.args.push_back(coercer_.settle(term));
  if (&find_aggregating_scope(scope_, call.args) != &scope_) {
    throw unsupported("GROUPING of an outer query's columns").at(expr.offset);
  }
  if (!clause_.allows_aggregates) {
    throw SqlError(SqlState::kGroupingError,
                   fmt::format("grouping operations are not allowed in {}", clause_.name))
        .at(expr.offset);
  }
  auto found = std::ranges::find_if(scope_.grouping_calls, [&](const GroupingCall& other) {
    return std::ranges::equal(other.args, call.args, [](const ExprPtr& left, const ExprPtr& right) {
      return are_equal(*left, *right);
    });
  });
  if (found == scope_.grouping_calls.end()) {
    call.id = statement_.add_column();
    found = scope_.grouping_calls.insert(found, std::move(call));
  }
  return mention({int4_type()}, found->id, scope_, expr.offset);
}

ExprPtr ExprBinder::bind_node(const ast::GroupingSets&, const ast::Expr& expr) {
  throw SqlError(SqlState::kSyntaxError, "grouping sets may stand only in GROUP BY")
      .at(expr.offset);
}

std::vector<SortKey> ExprBinder::bind_sort_keys(std::span<const ast::SortItem> items) {
  std::vector<SortKey> keys;
  for (const ast::SortItem& item : items) {
    Term term = bind(*item.expr);
    term.expr = coercer_.settle(term);
    require_ordering(term);
    keys.push_back(make_sort_key(term.expr, item));
  }
  return keys;
}

// For each scope from this one outwards.
std::vector<std::size_t> ExprBinder::count_outer_columns() const {
  std::vector<std::size_t> counts;
  for (const Scope* level = &scope_; level->parent != nullptr; level = level->parent) {
    counts.push_back(level->outer_columns.size());
  }
  return counts;
}

// `outer_counts` is what count_outer_columns() gave before the arguments were bound.
ExprPtr ExprBinder::add_aggregate(const ast::FunctionCall& call, ResolvedCall resolved,
                                  std::span<const std::size_t> outer_counts, int offset) {
  AggregateCall aggregate{.type = resolved.result,
                          .function = resolved.function,
                          .args = std::move(resolved.args),
                          .distinct = call.distinct};
  if (call.within_group) {
    require_ordering({aggregate.args.back(), call.order_by.front().expr.get()});
    aggregate.order_by = {make_sort_key(aggregate.args.back(), call.order_by.front())};
  } else {
    aggregate.order_by = bind_sort_keys(call.order_by);
  }
  aggregate.filter = ExprBinder(scope_, clause::kFilter).bind_condition(call.filter);
  if (call.distinct) check_distinct_aggregate(call, aggregate);

  const std::vector<ExprPtr> inputs = inputs_of(aggregate);
  Scope& owner = find_aggregating_scope(scope_, inputs);
  for (const ExprPtr& input : inputs) check_aggregate_input(owner, *input);
  if (!owner.clause->allows_aggregates) {
    throw SqlError(SqlState::kGroupingError,
                   fmt::format("aggregate functions are not allowed in {}", owner.clause->name))
        .at(offset);
  }
  if (call.within_group) {
    // Only what is aggregated decides which query the call belongs to.
    const Scope& aggregating =
        find_aggregating_scope(scope_, std::span(inputs).subspan(aggregate.args.size() - 1));
    if (&aggregating != &scope_ && &aggregating != &owner) {
      throw SqlError(SqlState::kGroupingError,
                     "outer-level aggregate cannot contain a lower-level variable in its direct "
                     "arguments")
          .at(offset);
    }
    owner.direct_arguments.insert(owner.direct_arguments.end(), aggregate.args.begin(),
                                  aggregate.args.end() - 1);
  }
  // The queries in between read the aggregate's result, and not its inputs.
  std::size_t distance = 0;
  for (Scope* level = &scope_; level != &owner; level = level->parent) {
    level->outer_columns.resize(outer_counts[distance++]);
  }

  auto found = std::ranges::find_if(
      owner.aggregates, [&](const AggregateCall& other) { return are_same(other, aggregate); });
  if (found == owner.aggregates.end()) {
    aggregate.id = statement_.add_column();
    found = owner.aggregates.insert(found, std::move(aggregate));
  }
  return mention(found->type, found->id, owner, offset);
}

}  // namespace sw
