#pragma once

#include <cstdint>

#include "parser/ast/expr.h"

namespace sw {

// A hash of the subquery's tree, apart from its offsets. The subqueries within it must already
// have theirs, so each node is hashed once however deeply they nest.
std::uint64_t fingerprint_of(const ast::Subquery& subquery);

}  // namespace sw
