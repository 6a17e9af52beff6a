// EXPLAIN, in PostgreSQL's text format.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "executor/compiled_plan.h"
#include "executor/execution_context.h"

namespace sw {

struct ExplainOptions {
  // Runs the statement, discards its rows and reports what happened.
  bool analyze = false;
  bool costs = true;
  // These two matter only with `analyze`.
  bool timing = true;
  bool summary = true;
  // Reported in the summary.
  std::int64_t planning_time_us = 0;
};

// The rows of the result's one text column, "QUERY PLAN". Parameters are shown as their values if
// the context has them.
std::vector<std::string> explain(const CompiledPlan& plan, const ExecutionContext& context,
                                 const ExplainOptions& options);

}  // namespace sw
