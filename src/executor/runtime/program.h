// Everything that is compiled from one plan. Immutable.
#pragma once

#include <optional>
#include <vector>

#include "executor/runtime/operator.h"
#include "expr/compiled_expr.h"
#include "planner/plan.h"

namespace sw {

struct CompiledSubquery {
  // Null if no expression that can run calls it.
  StepPtr root;
  // The node whose expression first calls it.
  const PlanNode* caller = nullptr;
  std::optional<CompiledExpr> test;
  // The sides of PlannedSubquery::hashed.
  std::optional<CompiledExpr> operand;
  std::optional<CompiledExpr> member;
};

struct Program {
  const Plan* plan = nullptr;
  StepPtr main;
  std::vector<CompiledSubquery> subqueries;
  std::vector<StepPtr> ctes;
  std::vector<const TableIndex*> indexes;
  // Whether it inserts, updates or deletes anywhere.
  bool changes_rows = false;
};

}  // namespace sw
