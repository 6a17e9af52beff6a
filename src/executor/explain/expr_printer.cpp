#include "executor/explain/expr_printer.h"

#include <fmt/format.h>

#include "base/scope_exit.h"
#include "base/stack_depth.h"
#include "expr/deparse.h"

namespace sw {
namespace {

bool reads_old_or_new(const PlanNode& node) {
  return std::visit(
      [](const auto& operation) {
        if constexpr (requires { operation.versions; }) {
          return operation.versions.old_row || operation.versions.new_row;
        } else {
          return false;
        }
      },
      node.operation);
}

}  // namespace

ExprPrinter::ExprPrinter(const Plan& plan, const EvalContext& context)
    : plan_(plan), context_(context) {
  learn(*plan.main.root);
  for (const PlannedSubquery& subquery : plan.subqueries) learn(*subquery.query.root);
  for (const PlannedQuery& cte : plan.ctes) {
    if (cte.root != nullptr) learn(*cte.root);
  }
}

void ExprPrinter::learn(const PlanNode& node) {
  check_stack_depth();
  const auto define = [&](std::span<const ComputedColumn> columns) {
    for (const auto& [id, value] : columns) definitions_.try_emplace(id, value);
  };
  define(node.outputs);
  if (const auto* aggregate = node.as<plan::Aggregate>()) {
    define(aggregate->keys);
    for (const AggregateCall& call : aggregate->calls) aggregates_[call.id] = &call;
  } else if (const auto* operation = node.as<plan::SetOperation>()) {
    define(operation->keys);
  } else if (const auto* window = node.as<plan::WindowAggregate>()) {
    for (const WindowCall& call : window->window.calls) window_calls_[call.id] = &call;
  }
  if (node.inputs.empty() || node.as<plan::BitmapHeapScan>() != nullptr) ++leaf_count_;
  if (node.as<plan::BitmapIndexScan>() != nullptr) --leaf_count_;
  // Their columns need a qualifier, as another table's would.
  if (reads_old_or_new(node)) ++leaf_count_;
  for (const PlanPtr& input : node.inputs) learn(*input);

  // A subquery's parameters are shown as the outer values that they stand for.
  const auto define_parameters = [&](const Expr& expr) {
    const auto* call = expr.as<SubqueryNode>();
    for (std::size_t i = 0; call != nullptr && i < expr.args.size(); ++i) {
      definitions_.try_emplace(plan_.statement->subqueries[call->index].parameters[i],
                               expr.args[i]);
    }
  };
  if (node.filter != nullptr) walk(*node.filter, define_parameters);
  for (const ComputedColumn& output : node.outputs) walk(*output.value, define_parameters);
}

std::string ExprPrinter::print(const ExprPtr& expr, const TableSource* scanned) const {
  expansion_count_ = 0;
  return spell(expr, scanned);
}

std::string ExprPrinter::spell(const ExprPtr& expr, const TableSource* scanned) const {
  return deparse(*expr, {.column_name = [&](ColumnId id) { return spell_column(id, scanned); },
                         .parameter_text = [&](const Expr& node) { return parameter_text(node); },
                         .subquery_text = [&](const Expr& node) { return subquery_text(node); },
                         .format = context_.format});
}

std::vector<std::string> ExprPrinter::print(std::span<const SortKey> keys,
                                            bool with_directions) const {
  std::vector<std::string> texts;
  for (const SortKey& key : keys) {
    std::string& text = texts.emplace_back(print(key.value));
    if (!with_directions) continue;
    if (key.descending) text += " DESC";
    if (key.nulls_first != key.descending) text += key.nulls_first ? " NULLS FIRST" : " NULLS LAST";
  }
  return texts;
}

std::string ExprPrinter::column_name(ColumnId id) const {
  expansion_count_ = 0;
  return spell_column(id, nullptr);
}

std::string ExprPrinter::spell_column(ColumnId id, const TableSource* scanned) const {
  // Definitions that each read the last one twice would double the text at every level.
  constexpr int kMaxExpansions = 1000;
  if (const auto found = definitions_.find(id); found != definitions_.end() &&
                                                ++expansion_count_ <= kMaxExpansions &&
                                                being_defined_.insert(id).second) {
    const ScopeExit done([&] { being_defined_.erase(id); });
    return spell(found->second, scanned);
  }
  if (const auto found = aggregates_.find(id); found != aggregates_.end()) {
    return call_text(*found->second->function, found->second->args);
  }
  if (const auto found = window_calls_.find(id); found != window_calls_.end()) {
    return call_text(*found->second->function, found->second->args) + " OVER (?)";
  }
  const std::vector<std::string>& names = plan_.statement->column_names;
  if (id >= names.size() || names[id].empty()) return "?column?";
  const bool is_bare = leaf_count_ == 1 || (scanned != nullptr && scanned->defines(id));
  const std::size_t dot = names[id].find('.');
  return is_bare && dot != std::string::npos ? names[id].substr(dot + 1) : names[id];
}

std::string ExprPrinter::call_text(const Function& function, std::span<const ExprPtr> args) const {
  if (args.empty() && function.kind == Function::Kind::kAggregate) return function.name + "(*)";
  std::vector<std::string> texts;
  for (const ExprPtr& arg : args) texts.push_back(spell(arg, nullptr));
  return fmt::format("{}({})", function.name, fmt::join(texts, ", "));
}

std::string ExprPrinter::parameter_text(const Expr& parameter) const {
  const std::uint32_t index = parameter.as<ParameterNode>()->index;
  if (index >= context_.parameters.size()) return fmt::format("${}", index + 1);
  return deparse_constant(parameter.type, context_.parameters[index], context_.format);
}

std::string ExprPrinter::subquery_text(const Expr& call) const {
  const std::uint32_t index = call.as<SubqueryNode>()->index;
  return fmt::format("({}{})", plan_.subqueries[index].hashed ? "hashed " : "",
                     subquery_label(plan_, index));
}

std::string subquery_label(const Plan& plan, std::uint32_t index) {
  const bool runs_once =
      plan.subqueries[index].is_invariant && plan.statement->subqueries[index].parameters.empty();
  return fmt::format("{} {}", runs_once ? "InitPlan" : "SubPlan", index + 1);
}

}  // namespace sw
