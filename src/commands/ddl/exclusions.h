// EXCLUDE constraints. Each is an index that knows when two of its keys conflict.
#pragma once

#include <string>
#include <vector>

#include "commands/command.h"

namespace sw {

void add_exclusion(Command& command, Oid table, const ast::Constraint& constraint,
                   const ast::ExclusionConstraint& definition);

// Works out Exclusion::conflict for the types that the index's keys have now. Throws 42883 or 42809
// for an operator that does not fit.
Exclusion bind_exclusion(Command& command, const IndexDefinition& index,
                         std::vector<std::string> operators);

}  // namespace sw
