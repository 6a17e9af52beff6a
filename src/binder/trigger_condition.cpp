#include "binder/trigger_condition.h"

#include "binder/expr/expr_binder.h"
#include "catalog/entries/trigger_entry.h"

namespace sw {
namespace {

constexpr Clause kTriggerWhen{.name = "trigger WHEN conditions",
                              .keyword = "WHEN",
                              .subquery_refusal = "trigger WHEN condition"};

// Whether it is OLD or NEW as one value, which the binder has spelled out by today's columns.
bool is_whole_trigger_row(const Expr& expr) {
  const auto* row = expr.as<RowNode>();
  return row != nullptr && !row->names.empty() && expr.args.front()->as<ColumnNode>() != nullptr;
}

// A whole row must come to have the columns that are added later.
ExprPtr with_whole_rows_as_columns(const ExprPtr& condition) {
  return rewrite(condition, [](const Expr& node) -> ExprPtr {
    const auto* field = node.as<FieldNode>();
    if (field != nullptr && is_whole_trigger_row(*node.args.front())) {
      return node.args.front()->args[field->index];
    }
    if (!is_whole_trigger_row(node)) return nullptr;
    const bool is_new = TriggerColumn::from_id(node.args.front()->as<ColumnNode>()->id).is_new;
    return make_column(node.type, TriggerColumn{is_new}.id());
  });
}

}  // namespace

ExprPtr bind_trigger_condition(const ast::Expr& condition, const Relation& relation,
                               const BindContext& context) {
  StatementState statement(context, {});
  const TriggerColumn past_the_last{.number = static_cast<ColumnNo>(relation.columns.size())};
  while (statement.lineage.size() < past_the_last.id()) statement.add_column();

  Scope scope(statement, nullptr);
  for (const bool is_new : {false, true}) {
    FromRange& range = scope.ranges.emplace_back(FromRange{.name = is_new ? "new" : "old"});
    for (const ColumnNo number : relation.live_columns()) {
      const Column& column = relation.columns[number];
      range.columns.push_back(
          {column.name, make_column(column.type, TriggerColumn{is_new, number}.id())});
    }
  }
  const Term term = ExprBinder(scope, kTriggerWhen).bind(condition);
  return with_whole_rows_as_columns(
      statement.coercer.require(term, *bool_type(), kTriggerWhen.keyword));
}

}  // namespace sw
