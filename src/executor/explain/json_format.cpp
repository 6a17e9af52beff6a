#include <fmt/format.h>

#include "base/stack_depth.h"
#include "executor/explain/explained_node.h"
#include "types/json/json.h"

namespace sw {

namespace {

std::string json_of(const std::string& text) {
  std::string json;
  append_json_string(text, json);
  return json;
}

std::string json_of(const ExplainField::List& list) {
  std::vector<std::string> items;
  for (const std::string& text : list) items.push_back(json_of(text));
  return fmt::format("[{}]", fmt::join(items, ", "));
}

template <typename Scalar>
std::string json_of(Scalar scalar) {
  return fmt::to_string(scalar);
}

// Puts each member or element on a line of its own.
class IndentedJson {
 public:
  // An empty label is for an element of an array.
  void add(std::string_view label, std::string_view json) {
    if (!text_.empty()) start_line(is_first_ ? "" : ",");
    if (!label.empty()) text_ += fmt::format("\"{}\": ", label);
    text_ += json;
    is_first_ = false;
  }

  void add(const ExplainFields& fields) {
    for (const auto& [label, value] : fields) {
      add(label, std::visit([](const auto& held) { return json_of(held); }, value));
    }
  }

  void add_number(std::string_view label, double number, int decimals) {
    add(label, fmt::format("{:.{}f}", number, decimals));
  }

  void open(std::string_view label, std::string_view bracket) {
    add(label, bracket);
    ++depth_;
    is_first_ = true;
  }

  void close(std::string_view bracket) {
    --depth_;
    start_line("");
    text_ += bracket;
    is_first_ = false;
  }

  const std::string& text() const { return text_; }

 private:
  void start_line(std::string_view separator) {
    text_.append(separator).append("\n").append(2 * depth_, ' ');
  }

  std::string text_;
  std::size_t depth_ = 0;
  bool is_first_ = true;
};

void add_json_node(std::string_view label, const ExplainedNode& node, IndentedJson& json) {
  check_stack_depth();
  json.open(label, "{");
  json.add(node.identity);
  if (node.estimate) {
    json.add_number("Startup Cost", node.estimate->startup_cost, 2);
    json.add_number("Total Cost", node.estimate->total_cost, 2);
    json.add_number("Plan Rows", node.estimate->rows, 0);
    json.add("Plan Width", json_of(node.estimate->width));
  }
  if (node.actual) {
    if (node.actual->is_timed) {
      json.add_number("Actual Startup Time", node.actual->startup_ms, 3);
      json.add_number("Actual Total Time", node.actual->total_ms, 3);
    }
    json.add_number("Actual Rows", node.actual->rows, 0);
    json.add("Actual Loops", json_of(node.actual->loops));
  }
  json.add(node.details);
  json.add(node.measures);
  if (!node.children.empty()) {
    json.open("Plans", "[");
    for (const ExplainedNode& child : node.children) add_json_node("", child, json);
    json.close("]");
  }
  json.close("}");
}

}  // namespace

std::string format_as_json(const ExplainedPlan& plan) {
  IndentedJson json;
  json.open("", "[");
  json.open("", "{");
  add_json_node("Plan", plan.root, json);
  if (plan.settings) {
    json.open("Settings", "{");
    json.add(*plan.settings);
    json.close("}");
  }
  if (plan.planning_ms) json.add_number("Planning Time", *plan.planning_ms, 3);
  if (plan.execution_ms) json.add_number("Execution Time", *plan.execution_ms, 3);
  json.close("}");
  json.close("]");
  return json.text();
}

}  // namespace sw
