#include <fmt/format.h>

#include "base/stack_depth.h"
#include "executor/explain/explained_node.h"

namespace sw {

namespace {

constexpr std::size_t kTextIndent = 2;

std::string field_text(const ExplainField& field) {
  if (const auto* list = std::get_if<ExplainField::List>(&field.value)) {
    return fmt::to_string(fmt::join(*list, ", "));
  }
  return std::get<std::string>(field.value);
}

std::string estimate_text(const PlanEstimate& estimate) {
  return fmt::format("  (cost={:.2f}..{:.2f} rows={:.0f} width={})", estimate.startup_cost,
                     estimate.total_cost, estimate.rows, estimate.width);
}

std::string actual_text(const ExplainedNode::Actual& actual) {
  if (actual.loops == 0) return " (never executed)";
  std::string time;
  if (actual.is_timed)
    time = fmt::format("time={:.3f}..{:.3f} ", actual.startup_ms, actual.total_ms);
  return fmt::format(" (actual {}rows={:.0f} loops={})", time, actual.rows, actual.loops);
}

void add_node_lines(const ExplainedNode& node, std::size_t indent, std::string_view arrow,
                    std::vector<std::string>& lines) {
  check_stack_depth();
  const auto add = [&](std::string_view text) {
    lines.push_back(std::string(indent, ' ').append(text));
  };
  if (!node.subplan_name.empty()) {
    add(node.subplan_name);
    indent += kTextIndent;
  }
  add(fmt::format("{}{}{}{}", arrow, node.title, node.estimate ? estimate_text(*node.estimate) : "",
                  node.actual ? actual_text(*node.actual) : ""));
  indent += arrow.size() + kTextIndent;
  for (const ExplainField& detail : node.details)
    add(fmt::format("{}: {}", detail.label, field_text(detail)));
  for (const std::string& line : node.measure_lines) add(line);
  for (const ExplainedNode& child : node.children) add_node_lines(child, indent, "->  ", lines);
}

}  // namespace

std::vector<std::string> format_as_text(const ExplainedPlan& plan) {
  std::vector<std::string> lines;
  add_node_lines(plan.root, 0, "", lines);
  if (plan.settings && !plan.settings->empty()) {
    std::vector<std::string> items;
    for (const ExplainField& setting : *plan.settings) {
      items.push_back(fmt::format("{} = '{}'", setting.label, field_text(setting)));
    }
    lines.push_back(fmt::format("Settings: {}", fmt::join(items, ", ")));
  }
  if (plan.planning_ms) lines.push_back(fmt::format("Planning Time: {:.3f} ms", *plan.planning_ms));
  if (plan.execution_ms)
    lines.push_back(fmt::format("Execution Time: {:.3f} ms", *plan.execution_ms));
  return lines;
}

}  // namespace sw
