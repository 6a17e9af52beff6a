#include "binder/query/query_draft.h"

namespace sw {
namespace {

// Whether other clauses refer to the targets, or were matched against them.
bool targets_are_shared(const Query& query) {
  return !query.group_by.empty() || !query.order_by.empty() || !query.distinct_on.empty();
}

}  // namespace

std::vector<RangeColumn> QueryDraft::columns() const {
  std::vector<RangeColumn> result;
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    result.push_back({outputs[i].name, reference_to(i)});
  }
  return result;
}

void finish_query(QueryDraft& draft, StatementState& statement) {
  const bool may_lift = !targets_are_shared(*draft.query);
  for (std::size_t i = 0; i < draft.outputs.size(); ++i) {
    ExprPtr& value = draft.query->targets[i].value;
    value = statement.coercer.settle(draft.output(i));
    if (may_lift) value = statement.literals.lift(value);
  }
}

void cast_outputs(QueryDraft& draft, std::vector<ExprPtr> values, StatementState& statement) {
  std::vector<ComputedColumn>& targets = draft.query->targets;
  const bool is_shared = targets_are_shared(*draft.query);
  bool needs_outer_query = false;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!is_shared || draft.output(i).is_unknown()) targets[i].value = values[i];
    needs_outer_query = needs_outer_query || targets[i].value != values[i];
  }
  if (!needs_outer_query) return;

  // Sorting and DISTINCT must see the values as they were.
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = make_cast(draft.reference_to(i), values[i]->type, false);
  }
  draft.query = select_from(draft.query, std::move(values), statement);
}

std::shared_ptr<Query> select_from(FromItemPtr source, std::vector<ExprPtr> values,
                                   StatementState& statement) {
  auto query = std::make_shared<Query>();
  query->from = std::move(source);
  query->output_count = values.size();
  for (ExprPtr& value : values) {
    const ColumnId id = statement.add_column_for(*value);
    query->targets.push_back({id, std::move(value)});
  }
  return query;
}

std::shared_ptr<Query> select_from(QueryPtr source, std::vector<ExprPtr> values,
                                   StatementState& statement) {
  return select_from(make_from_item(SubquerySource{std::move(source), "*SELECT*"}),
                     std::move(values), statement);
}

FromItemPtr make_from_item(FromItem::Source source, std::vector<ColumnId> lateral_columns) {
  return std::make_shared<FromItem>(FromItem{std::move(source), std::move(lateral_columns)});
}

std::vector<ResultColumn> describe_outputs(const QueryDraft& draft,
                                           const StatementState& statement) {
  std::vector<ResultColumn> columns;
  for (std::size_t i = 0; i < draft.outputs.size(); ++i) {
    const ComputedColumn& target = draft.query->targets[i];
    const ColumnLineage& lineage = statement.lineage[target.id];
    columns.push_back({draft.outputs[i].name, target.value->type, lineage.table, lineage.number});
  }
  return columns;
}

}  // namespace sw
