#include "executor/steps.h"

namespace sw {

StepPtr compile_step(const plan::WindowAggregate&, const PlanNode&, Compiler&) {
  throw unsupported("a window function");
}

}  // namespace sw
