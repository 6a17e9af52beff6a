// What a call makes of the domains and the composite types of its arguments.
#pragma once

#include <span>
#include <vector>

#include "binder/typing/coercer.h"

namespace sw {

// The type of a call whose result has been resolved to `result`, and whose `arguments` have been
// cast to `args`. If it is polymorphic, and every argument that decides it is of one domain or an
// array of that, then so is the result, and literals among those arguments are checked as such.
ColumnType type_of_call(const Function& function, const Type& result,
                        std::span<const Term> arguments, std::vector<ExprPtr>& args);

// The composite type in which to compare these operands, so that an index on it can serve. Null
// unless the function compares records, and each is of that type or a ROW of just its attributes'.
const Type* composite_to_compare(const Function& function, std::span<const Term> operands);

}  // namespace sw
