// How a statement will run, and what that choice rests on. Immutable once the planner returns it.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "planner/cost/column_restriction.h"
#include "planner/plan_node.h"

namespace sw {

class Table;

// A tree of operators, and the columns that make up its result.
struct PlannedQuery {
  PlanPtr root;
  std::vector<ColumnId> columns;
};

struct PlannedSubquery {
  PlannedQuery query;
  // Whether it gives the same rows every time, so that they or their result may be kept.
  bool is_invariant = false;
  // Set for an invariant IN whose values go in a hash table. The outer side reads the operands.
  std::optional<plan::EqualPair> hashed;
};

struct Plan {
  // The plan suits this table while it has no more than `max_pages`.
  struct SizeAssumption {
    std::shared_ptr<Table> table;
    PageNo max_pages = 0;
  };

  // The plan suits parameters under which the restriction keeps about this fraction of the rows.
  struct ValueAssumption {
    ColumnRestriction restriction;
    double selectivity = 0;
  };

  // The plan suits a LIMIT or OFFSET whose parameter is about this many rows.
  struct CountAssumption {
    ExprPtr parameter;
    double rows = 0;
  };

  // Whether the assumptions hold. The plan is correct even if they do not.
  bool suits(KnownValues& known) const;

  std::shared_ptr<const BoundStatement> statement;
  PlannedQuery main;
  // As numbered in the statement. A WITH query that was inlined, or is never read, has no root.
  std::vector<PlannedSubquery> subqueries;
  std::vector<PlannedQuery> ctes;
  // One more than the highest ColumnId.
  std::size_t frame_size = 0;

  std::vector<SizeAssumption> sizes;
  std::vector<ValueAssumption> values;
  std::vector<CountAssumption> counts;
  bool may_be_cached = true;
};

}  // namespace sw
