// Which conditions may run on rows that a security barrier is about to hide.
#pragma once

#include "expr/expr.h"

namespace sw {

// Whether the only thing that it can tell of its columns is its value: no error and no effect
// depends on them. `secret::int = 0` is not leakproof, because its error quotes the secret.
bool is_leakproof(const Expr& expr);

}  // namespace sw
