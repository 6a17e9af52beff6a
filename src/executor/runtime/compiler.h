// Turns a plan into steps, from the top down.
//
// Compiling an expression marks its columns as needed, and scans, sorts and hash tables carry only
// needed columns. So a step compiles its own expressions first and its inputs last.
#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "executor/runtime/program.h"

namespace sw {

struct CompiledColumn {
  ColumnId id = 0;
  CompiledExpr value;
};

class Compiler {
 public:
  // The result points into the plan.
  static std::unique_ptr<const Program> compile(const Plan& plan);

  // For each node that gives rows, the columns of it that are read above it.
  using NodeOutputs = std::unordered_map<const PlanNode*, std::vector<ColumnId>>;
  static NodeOutputs find_outputs(const Plan& plan);

  const Plan& plan() const { return *program_.plan; }

  StepPtr step(const PlanPtr& node);
  // The node's first input, or null if it has none.
  StepPtr input_of(const PlanNode& node);

  CompiledExpr expr(const ExprPtr& expr);
  std::optional<CompiledExpr> optional_expr(const ExprPtr& expr);
  std::vector<CompiledExpr> exprs(std::span<const ExprPtr> exprs);
  // Leaves out those that nothing needs.
  std::vector<CompiledColumn> columns(std::span<const ComputedColumn> columns);

  void need(ColumnId id) { needed_[id] = true; }
  void need_whole_row(const TableSource& table);
  bool is_needed(ColumnId id) const { return needed_[id]; }
  // The columns that the subtree defines, and that are needed so far.
  std::vector<ColumnId> needed_from(const PlanPtr& subtree) const;

  void note_index(const TableIndex& index) { program_.indexes.push_back(&index); }
  void note_write() { program_.changes_rows = true; }

 private:
  explicit Compiler(Program& program);

  void compile_all();
  StepPtr query(const PlannedQuery& query);
  void compile_subquery(std::uint32_t index);
  void collect_needed(const PlanNode& node, std::vector<ColumnId>& ids) const;

  Program& program_;
  std::vector<bool> needed_;
  const PlanNode* current_ = nullptr;
  NodeOutputs* outputs_ = nullptr;
};

}  // namespace sw
