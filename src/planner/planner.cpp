#include "planner/planner.h"

#include <algorithm>
#include <type_traits>

#include "planner/cte_inlining.h"
#include "planner/plan_builder.h"
#include "planner/query_planner.h"
#include "planner/set_operation_planner.h"
#include "planner/write_planner.h"
#include "txn/transaction.h"

namespace sw {

namespace {

PlannedQuery plan_body(Planning& planning, const StatementBody& body) {
  return std::visit(
      [&]<typename Body>(const Body& kind) -> PlannedQuery {
        if constexpr (std::is_same_v<Body, QueryPtr>) {
          return {plan_query(planning, *kind), output_ids(*kind)};
        } else {
          return plan_write(planning, kind);
        }
      },
      body);
}

PlannedQuery plan_cte(Planning& planning, std::uint32_t index) {
  const Cte& cte = planning.statement().ctes[index];
  const auto* query = std::get_if<QueryPtr>(&cte.body);
  const bool is_unread = query != nullptr && cte.reference_count == 0;
  if (is_unread || is_inlined(planning.statement(), cte)) return {};
  if (cte.is_recursive) return plan_recursive_union(planning, **query, index);
  return plan_body(planning, cte.body);
}

PlannedSubquery plan_subquery(Planning& planning, const Subquery& subquery) {
  const Query& query = *subquery.query;
  const bool is_exists = subquery.kind == Subquery::Kind::kExists;
  PlannedSubquery planned{
      {is_exists ? plan_first_row(planning, query) : plan_query(planning, query),
       output_ids(query)}};
  planned.is_invariant = subquery.parameters.size() == subquery.operand_count;
  if (!planned.is_invariant || subquery.test == nullptr) return planned;

  if (subquery.kind == Subquery::Kind::kAny) {
    const auto is_operand = [&](ColumnId id) {
      return std::ranges::count(subquery.parameters, id) > 0;
    };
    const auto is_output = [&](ColumnId id) { return !is_operand(id); };
    planned.hashed = as_equal_pair(subquery.test, is_operand, is_output);
  }
  if (!planned.hashed) planned.query.root = add_materialize(planned.query.root);
  return planned;
}

}  // namespace

std::shared_ptr<const Plan> plan_statement(std::shared_ptr<const BoundStatement> statement,
                                           const CatalogSnapshot& catalog,
                                           const PlannerSettings& settings,
                                           const Snapshot& snapshot, Row parameters,
                                           SessionFacts* session) {
  const BoundStatement& bound = *statement;
  auto result = std::make_shared<Plan>();
  result->statement = std::move(statement);
  result->frame_size = bound.column_names.size();
  result->ctes.resize(bound.ctes.size());

  KnownValues known(parameters, snapshot.transaction(), settings, session);
  Planning planning(*result, catalog, settings, snapshot, known);
  for (const Cte& cte : bound.ctes) {
    for (const ColumnId id : cte.outer_columns) planning.mark_used(id);
  }
  for (std::uint32_t index = 0; index < bound.ctes.size(); ++index) {
    result->ctes[index] = plan_cte(planning, index);
  }
  result->main = plan_body(planning, bound.body);
  for (const Subquery& subquery : bound.subqueries) {
    result->subqueries.push_back(plan_subquery(planning, subquery));
  }
  return result;
}

}  // namespace sw
