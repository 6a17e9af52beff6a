// Puts the body of a simple function in SQL in the place of its call, where the planner can see it.
#pragma once

#include <span>

#include "binder/statement_state.h"
#include "expr/user_function.h"

namespace sw {

// Null if the body is more than an expression, or if the result could differ from the call's.
ExprPtr inline_call(const UserFunction& function, std::span<const ExprPtr> arguments,
                    StatementState& statement);

}  // namespace sw
