// EXPLAIN, in PostgreSQL's text and JSON formats.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "executor/compiled_plan.h"
#include "executor/execution_context.h"
#include "planner/planner_settings.h"

namespace sw {

struct ExplainOptions {
  // Runs the statement, discards its rows and reports what happened.
  bool analyze = false;
  bool costs = true;
  // Names each table's schema and each node's output.
  bool verbose = false;
  bool settings = false;
  // These two matter only with `analyze`.
  bool buffers = false;
  bool timing = true;
  bool summary = false;
  bool is_json = false;
  // Reported in the summary.
  std::int64_t planning_time_us = 0;
};

// The rows of the result's one column, "QUERY PLAN". Parameters are shown as their values if
// the context has them.
std::vector<std::string> explain(const CompiledPlan& plan, const ExecutionContext& context,
                                 const ExplainOptions& options, const PlannerSettings& settings);

}  // namespace sw
