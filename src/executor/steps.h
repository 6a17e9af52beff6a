// The step for each kind of plan node. Adding an operator takes a file and a line here.
#pragma once

#include "executor/runtime/compiler.h"
#include "executor/runtime/runtime.h"

namespace sw {

// In scans/.
StepPtr compile_step(const plan::SeqScan&, const PlanNode& node, Compiler& compiler);
StepPtr compile_step(const plan::IndexScan&, const PlanNode& node, Compiler& compiler);
StepPtr compile_step(const plan::BitmapHeapScan&, const PlanNode& node, Compiler& compiler);
StepPtr compile_step(const plan::TidScan&, const PlanNode& node, Compiler& compiler);
StepPtr compile_step(const plan::VirtualScan&, const PlanNode& node, Compiler& compiler);
StepPtr compile_step(const plan::VirtualLookup&, const PlanNode& node, Compiler& compiler);
StepPtr compile_step(const plan::ValuesScan&, const PlanNode& node, Compiler& compiler);
StepPtr compile_step(const plan::FunctionScan&, const PlanNode& node, Compiler& compiler);
StepPtr compile_step(const plan::CteScan&, const PlanNode& node, Compiler& compiler);

// In joins/.
StepPtr compile_step(const plan::NestedLoop&, const PlanNode& node, Compiler& compiler);
StepPtr compile_step(const plan::HashJoin&, const PlanNode& node, Compiler& compiler);

// In operators/.
StepPtr compile_step(const plan::Result&, const PlanNode& node, Compiler& compiler);
StepPtr compile_step(const plan::SubqueryScan&, const PlanNode& node, Compiler& compiler);
StepPtr compile_step(const plan::Hash&, const PlanNode& node, Compiler& compiler);
StepPtr compile_step(const plan::Materialize&, const PlanNode& node, Compiler& compiler);
StepPtr compile_step(const plan::Sort&, const PlanNode& node, Compiler& compiler);
StepPtr compile_step(const plan::Unique&, const PlanNode& node, Compiler& compiler);
StepPtr compile_step(const plan::Limit&, const PlanNode& node, Compiler& compiler);
StepPtr compile_step(const plan::Aggregate&, const PlanNode& node, Compiler& compiler);
StepPtr compile_step(const plan::Append&, const PlanNode& node, Compiler& compiler);
StepPtr compile_step(const plan::SetOperation&, const PlanNode& node, Compiler& compiler);
StepPtr compile_step(const plan::RecursiveUnion&, const PlanNode& node, Compiler& compiler);

// In window/.
StepPtr compile_step(const plan::WindowAggregate&, const PlanNode& node, Compiler& compiler);

// In writes/.
StepPtr compile_step(const plan::LockRows&, const PlanNode& node, Compiler& compiler);
StepPtr compile_step(const plan::Insert&, const PlanNode& node, Compiler& compiler);
StepPtr compile_step(const plan::Update&, const PlanNode& node, Compiler& compiler);
StepPtr compile_step(const plan::Delete&, const PlanNode& node, Compiler& compiler);
StepPtr compile_step(const plan::Merge&, const PlanNode& node, Compiler& compiler);

// Applies the filter and the outputs that any node may have.
StepPtr filter_and_project(StepPtr input, const PlanNode& node, std::optional<CompiledExpr> filter,
                           std::vector<CompiledColumn> outputs);

}  // namespace sw
