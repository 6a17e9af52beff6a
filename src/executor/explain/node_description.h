// Describes a node's operation.
#pragma once

#include "executor/explain/explained_node.h"
#include "executor/explain/expr_printer.h"

namespace sw {

class CatalogSnapshot;

// Sets the title, the identity and the details. With `catalog`, tables are named with their
// schemas.
ExplainedNode describe_node(const PlanNode& node, const Plan& plan, const ExprPrinter& printer,
                            const CatalogSnapshot* catalog);

}  // namespace sw
