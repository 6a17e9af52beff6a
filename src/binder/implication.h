// Proves that some conditions imply another, as using a partial index requires. It is sound but not
// complete: it knows AND, OR, NULL tests, and comparisons with constants.
#pragma once

#include <span>

#include "expr/expr.h"

namespace sw {

// Whether `conclusion` is true of every row of which all the premises are. Both should have had
// their constants folded.
bool implies(std::span<const ExprPtr> premises, const ExprPtr& conclusion);

}  // namespace sw
