// What EXPLAIN has to say, in PostgreSQL's words, before it is put in a format.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "planner/plan_node.h"

namespace sw {

struct ExplainField {
  using List = std::vector<std::string>;

  std::string_view label;
  std::variant<std::string, List, std::uint64_t, bool> value;
};

using ExplainFields = std::vector<ExplainField>;

struct ExplainedNode {
  // Averages over the loops.
  struct Actual {
    std::uint64_t loops = 0;
    double rows = 0;
    bool is_timed = false;
    double startup_ms = 0;
    double total_ms = 0;
  };

  // "Index Scan using t_pkey on t". Where a format has fields, `identity` says the same.
  std::string title;
  ExplainFields identity;
  // For the root of a subquery's plan: "SubPlan 1".
  std::string subplan_name;
  std::optional<PlanEstimate> estimate;
  std::optional<Actual> actual;
  // "Index Cond: (id = 1)".
  ExplainFields details;
  // Measurements, as fields and as the lines that the text format makes of them.
  ExplainFields measures;
  std::vector<std::string> measure_lines;
  std::vector<ExplainedNode> children;
};

struct ExplainedPlan {
  ExplainedNode root;
  // The settings that bear on planning and are not at their defaults, if they were asked for.
  std::optional<ExplainFields> settings;
  std::optional<double> planning_ms;
  std::optional<double> execution_ms;
};

std::vector<std::string> format_as_text(const ExplainedPlan& plan);
std::string format_as_json(const ExplainedPlan& plan);

}  // namespace sw
