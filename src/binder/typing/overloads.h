// Chooses among the overloads of a function or an operator, by the rules of the chapter "Type
// Conversion" in PostgreSQL's manual.
#pragma once

#include <span>
#include <vector>

#include "binder/typing/user_casts.h"
#include "expr/function.h"

namespace sw {

// The overloads that fit the argument types best: none if no overload accepts them, and several if
// the call is ambiguous.
std::vector<const Function*> best_overloads(std::span<const Function* const> overloads,
                                            std::span<const Type* const> arguments,
                                            const UserCasts& casts);

}  // namespace sw
