// INSERT, UPDATE and DELETE on a view, whose INSTEAD OF triggers do the work.
#pragma once

#include "executor/steps.h"

namespace sw {

StepPtr compile_instead_of(const plan::Insert& insert, const PlanNode& node, Compiler& compiler);
StepPtr compile_instead_of(const plan::Update& update, const PlanNode& node, Compiler& compiler);
StepPtr compile_instead_of(const plan::Delete& deletion, const PlanNode& node, Compiler& compiler);

}  // namespace sw
