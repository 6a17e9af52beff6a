#include "binder/trigger_condition.h"

#include "binder/expr/expr_binder.h"
#include "binder/expr/name_lookup.h"
#include "catalog/entries/trigger_entry.h"

namespace sw {
namespace {

constexpr Clause kTriggerWhen{.name = "trigger WHEN conditions",
                              .keyword = "WHEN",
                              .subquery_refusal = "trigger WHEN condition"};

// A whole row must come to have the columns that are added later, but the binder has spelled it out
// by today's, as `spelled`.
ExprPtr with_whole_row_as_column(const ExprPtr& condition, const Expr& spelled, bool is_new) {
  return rewrite(condition, [&](const Expr& node) -> ExprPtr {
    const auto* field = node.as<FieldNode>();
    if (field != nullptr && are_equal(*node.args.front(), spelled))
      return spelled.args[field->index];
    return are_equal(node, spelled) ? make_column(node.type, TriggerColumn{is_new}.id()) : nullptr;
  });
}

}  // namespace

ExprPtr bind_trigger_condition(const ast::Expr& condition, const RelationPtr& relation,
                               const BindContext& context) {
  StatementState statement(context, {});
  const TriggerColumn past_the_last{.number = static_cast<ColumnNo>(relation->columns.size())};
  while (statement.lineage.size() < past_the_last.id()) statement.add_column();

  Scope scope(statement, nullptr);
  for (const bool is_new : {false, true}) {
    FromRange range{.name = is_new ? "new" : "old", .relation = relation};
    for (const ColumnNo number : relation->live_columns()) {
      const Column& column = relation->columns[number];
      range.columns.push_back(
          {column.name, make_column(column.type, TriggerColumn{is_new, number}.id())});
    }
    scope.ranges.push_back(std::move(range));
  }
  const Term term = ExprBinder(scope, kTriggerWhen).bind(condition);
  ExprPtr bound = statement.coercer.require(term, *bool_type(), kTriggerWhen.keyword);
  for (const FromRange& range : scope.ranges) {
    const ExprPtr spelled = resolve_column(scope, {.names = {range.name}, .star = true}, -1);
    bound = with_whole_row_as_column(bound, *spelled, range.name == "new");
  }
  return bound;
}

}  // namespace sw
