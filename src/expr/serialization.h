// The form in which the catalog stores expressions. It is versioned, and names types and
// functions by oid.
#pragma once

#include <string>

#include "expr/expr.h"
#include "expr/function_registry.h"

namespace sw {

// Requires: no subqueries.
std::string serialize_expr(const Expr& expr);

// The two lookups give null for an unknown OID. Throws XX001 for bytes that make no sense.
ExprPtr deserialize_expr(
    Bytes bytes, const FunctionRegistry& functions, FunctionRef<const Type*(Oid)> find_type,
    FunctionRef<const Function*(Oid)> find_user_function = [](Oid) -> const Function* {
      return nullptr;
    });

}  // namespace sw
