#include "binder/query/query_draft.h"

#include <algorithm>

namespace sw {
namespace {

// Whether other clauses refer to the targets, or were matched against them.
bool targets_are_shared(const Query& query) {
  return !query.group_by.empty() || !query.order_by.empty() || !query.distinct_on.empty();
}

int height_of(const QueryPtr& query) { return query->from == nullptr ? 0 : query->from->height; }

int height_below(const FromItem::Source& source) {
  if (const auto* join = std::get_if<JoinSource>(&source)) {
    return std::max(join->left->height, join->right->height);
  }
  if (const auto* operation = std::get_if<SetOperationSource>(&source)) {
    return std::max(height_of(operation->left), height_of(operation->right));
  }
  const auto* subquery = std::get_if<SubquerySource>(&source);
  return subquery == nullptr ? 0 : height_of(subquery->query);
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
  // The planner matches volatile targets against the keys of windows.
  const bool may_match_window = draft.has_effects && !draft.query->windows.empty();
  const bool may_lift = !targets_are_shared(*draft.query) && !may_match_window;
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
  const int height = 1 + height_below(source);
  check_height(height);
  return std::make_shared<FromItem>(
      FromItem{std::move(source), std::move(lateral_columns), height});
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
