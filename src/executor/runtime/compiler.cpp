#include "executor/runtime/compiler.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "base/stack_depth.h"
#include "executor/steps.h"
#include "expr/fold.h"

namespace sw {

namespace {

// These give no rows, and so have no steps: the heap scan above them compiles them.
StepPtr compile_step(const plan::BitmapIndexScan&, const PlanNode&, Compiler&) { return nullptr; }
StepPtr compile_step(const plan::BitmapAnd&, const PlanNode&, Compiler&) { return nullptr; }
StepPtr compile_step(const plan::BitmapOr&, const PlanNode&, Compiler&) { return nullptr; }

}  // namespace

Compiler::Compiler(Program& program) : program_(program), needed_(program.plan->frame_size) {}

std::unique_ptr<const Program> Compiler::compile(const Plan& plan) {
  auto program = std::make_unique<Program>(Program{.plan = &plan});
  Compiler(*program).compile_all();
  return program;
}

Compiler::NodeOutputs Compiler::find_outputs(const Plan& plan) {
  Program program{.plan = &plan};
  NodeOutputs outputs;
  Compiler compiler(program);
  compiler.outputs_ = &outputs;
  compiler.compile_all();
  return outputs;
}

void Compiler::compile_all() {
  program_.subqueries.resize(plan().subqueries.size());
  for (const Cte& cte : plan().statement->ctes) {
    for (const ColumnId id : cte.outer_columns) need(id);
  }
  program_.main = query(plan().main);
  for (const PlannedQuery& cte : plan().ctes) {
    program_.ctes.push_back(cte.root == nullptr ? nullptr : query(cte));
  }
}

StepPtr Compiler::query(const PlannedQuery& query) {
  for (const ColumnId id : query.columns) need(id);
  return step(query.root);
}

StepPtr Compiler::step(const PlanPtr& node) {
  check_stack_depth();
  const PlanNode* const parent = std::exchange(current_, node.get());
  if (outputs_ != nullptr) outputs_->try_emplace(node.get(), needed_from(node));
  std::vector<CompiledColumn> outputs = columns(node->outputs);
  std::optional<CompiledExpr> filter = optional_expr(node->filter);
  StepPtr result =
      std::visit([&](const auto& operation) { return compile_step(operation, *node, *this); },
                 node->operation);
  if (filter || !outputs.empty()) {
    result = filter_and_project(std::move(result), *node, std::move(filter), std::move(outputs));
  }
  result->node = node.get();
  current_ = parent;
  return result;
}

StepPtr Compiler::input_of(const PlanNode& node) {
  return node.inputs.empty() ? nullptr : step(node.inputs.front());
}

CompiledExpr Compiler::expr(const ExprPtr& expr) {
  walk(*expr, [&](const Expr& node) {
    if (const auto* column = node.as<ColumnNode>()) need(column->id);
    if (const auto* subquery = node.as<SubqueryNode>()) compile_subquery(subquery->index);
  });
  // A column's place in the frame is its id.
  return CompiledExpr(expr);
}

std::optional<CompiledExpr> Compiler::optional_expr(const ExprPtr& expr) {
  if (expr == nullptr) return std::nullopt;
  return this->expr(expr);
}

std::vector<CompiledExpr> Compiler::exprs(std::span<const ExprPtr> exprs) {
  std::vector<CompiledExpr> compiled;
  compiled.reserve(exprs.size());
  for (const ExprPtr& each : exprs) compiled.push_back(expr(each));
  return compiled;
}

std::vector<CompiledColumn> Compiler::columns(std::span<const ComputedColumn> columns) {
  std::vector<CompiledColumn> compiled;
  // Backwards, since a column may be needed only by a later one.
  for (const ComputedColumn& column : std::views::reverse(columns)) {
    if (!is_needed(column.id) && !has_effects(*column.value)) continue;
    compiled.push_back({column.id, expr(column.value)});
  }
  std::ranges::reverse(compiled);
  return compiled;
}

void Compiler::compile_subquery(std::uint32_t index) {
  CompiledSubquery& compiled = program_.subqueries[index];
  if (compiled.root != nullptr) return;
  const Subquery& bound = plan().statement->subqueries[index];
  const PlannedSubquery& planned = plan().subqueries[index];
  compiled.caller = current_;
  if (planned.hashed) {
    compiled.operand = expr(planned.hashed->outer);
    compiled.member = expr(planned.hashed->inner);
  } else {
    compiled.test = optional_expr(bound.test);
  }
  const bool reads_outputs = bound.kind != Subquery::Kind::kExists;
  compiled.root = reads_outputs ? query(planned.query) : step(planned.query.root);
}

void Compiler::need_whole_row(const TableSource& table) {
  for (const ColumnNo column : table.relation->live_columns()) need(table.id_of(column));
}

std::vector<ColumnId> Compiler::needed_from(const PlanPtr& subtree) const {
  std::vector<ColumnId> ids;
  collect_needed(*subtree, ids);
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  return ids;
}

void Compiler::collect_needed(const PlanNode& node, std::vector<ColumnId>& ids) const {
  check_stack_depth();
  for (const ColumnId id : node.columns) {
    if (is_needed(id)) ids.push_back(id);
  }
  for (const ComputedColumn& output : node.outputs) {
    if (is_needed(output.id)) ids.push_back(output.id);
  }
  // These do not pass their input's columns on, whose values may be gone by now.
  if (node.as<plan::Aggregate>() != nullptr || node.as<plan::SetOperation>() != nullptr) return;
  for (const PlanPtr& input : node.inputs) collect_needed(*input, ids);
}

}  // namespace sw
