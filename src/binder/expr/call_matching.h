// Finds the overload that a call means, where arguments may be named, left out, or gathered into an
// array.
#pragma once

#include <span>
#include <vector>

#include "binder/typing/coercer.h"
#include "expr/function.h"
#include "parser/ast/expr.h"

namespace sw {

// The overloads that fit best: none if none fits, and several if the call is ambiguous. If there is
// just one, `arguments` become those of its parameters, in their order and with its defaults.
// Throws 42601 if a name is repeated, or is followed by an argument without one.
std::vector<const Function*> match_call(std::span<const Function* const> overloads,
                                        const ast::FunctionCall& call, std::vector<Term>& arguments,
                                        Coercer& coercer);

std::vector<const Type*> types_of_terms(std::span<const Term> terms);

}  // namespace sw
