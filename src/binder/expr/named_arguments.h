// Calls that name their arguments, as in make_interval(days => 1), or that leave some out.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "binder/typing/term.h"
#include "expr/function.h"
#include "parser/ast/expr.h"

namespace sw {

// Throws 42601 if a name is repeated, or is followed by an argument without one.
bool has_named_arguments(const ast::FunctionCall& call);

// The call's `arguments` in the order of the function's parameters, with its defaults in the gaps.
// Nullopt if the function has no parameter of some name, or no default for a gap.
std::optional<std::vector<Term>> arrange_arguments(const Function& function,
                                                   const ast::FunctionCall& call,
                                                   std::span<const Term> arguments);

}  // namespace sw
