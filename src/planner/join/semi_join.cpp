#include "planner/join/semi_join.h"

#include <algorithm>

#include "base/stack_depth.h"

namespace sw {

namespace {

// Whether it is tables, and joins of them, that neither lock rows nor read the parameters.
bool is_plain_from(const FromItem& item, const std::vector<ColumnId>& parameters) {
  check_stack_depth();
  if (const auto* table = item.as<TableSource>()) return !table->lock;
  const auto* join = item.as<JoinSource>();
  if (join == nullptr) return false;
  const auto is_parameter = [&](ColumnId id) {
    return std::ranges::find(parameters, id) != parameters.end();
  };
  if (join->condition != nullptr && reads_any(*join->condition, is_parameter)) return false;
  return is_plain_from(*join->left, parameters) && is_plain_from(*join->right, parameters);
}

// Whether the subquery has a row exactly when its FROM and WHERE do.
bool is_plain_subquery(const Subquery& subquery) {
  const Query& query = *subquery.query;
  return query.from != nullptr && !query.is_grouped && query.windows.empty() &&
         query.expansions.empty() && !query.has_distinct_on && query.offset == nullptr &&
         query.limit == nullptr && query.varying_ctes.empty() &&
         is_plain_from(*query.from, subquery.parameters);
}

}  // namespace

std::optional<SemiJoin> as_semi_join(const Planning& planning, const Expr& condition) {
  const auto* logic = condition.as<LogicNode>();
  const bool is_negated = logic != nullptr && logic->op == LogicNode::Op::kNot;
  const Expr& call = is_negated ? *condition.args[0] : condition;
  const auto* node = call.as<SubqueryNode>();
  if (node == nullptr || is_volatile(call)) return std::nullopt;

  const Subquery& subquery = planning.statement().subqueries[node->index];
  // NOT IN is no anti join, because a NULL makes it unknown.
  const bool is_in = subquery.kind == Subquery::Kind::kAny && !is_negated;
  if (!is_in && subquery.kind != Subquery::Kind::kExists) return std::nullopt;

  const Query& query = *subquery.query;
  SemiJoin join{.kind = is_negated ? plan::JoinKind::kAnti : plan::JoinKind::kSemi};
  Conjuncts conditions;
  if (is_plain_subquery(subquery)) {
    join.item = query.from;
    conditions = split_conjuncts(query.where);
    if (is_in) conditions.push_back(substitute(subquery.test, query.targets));
    const auto varies = [](const ExprPtr& term) { return is_volatile(*term); };
    if (std::ranges::any_of(conditions, varies)) return std::nullopt;
  } else if (is_in && subquery.parameters.size() == subquery.operand_count) {
    join.item =
        std::make_shared<FromItem>(FromItem{SubquerySource{subquery.query, "ANY_subquery"}});
    conditions = {subquery.test};
  } else {
    return std::nullopt;
  }

  std::vector<ComputedColumn> arguments;
  for (std::size_t i = 0; i < call.args.size(); ++i) {
    arguments.push_back({subquery.parameters[i], call.args[i]});
  }
  join.conditions = planning.simplify(substitute(make_and(std::move(conditions)), arguments));
  return join;
}

}  // namespace sw
