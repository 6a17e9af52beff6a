// What EXPLAIN says of one node, in PostgreSQL's words.
#pragma once

#include <string>
#include <vector>

#include "executor/explain/expr_printer.h"

namespace sw {

struct NodeDescription {
  // "Index Scan using t_pkey on t".
  std::string title;
  // "Index Cond: (id = 1)".
  std::vector<std::string> details;
};

NodeDescription describe_node(const PlanNode& node, const Plan& plan, const ExprPrinter& printer);

}  // namespace sw
