// An extension often offers one implementation under several names.
#pragma once

#include <initializer_list>
#include <string_view>

#include "expr/function_registry.h"

namespace sw {

// Registers `shape`, as "(text, text) -> bool", under each name. Returns the first.
Function& add_under_names(FunctionRegistry& registry, std::initializer_list<std::string_view> names,
                          std::string_view shape, ScalarFunction implementation);

// PREFIX_cmp(), PREFIX_eq() and so on, which go by the type's compare().
void add_named_comparisons(FunctionRegistry& registry, std::string_view prefix,
                           std::string_view type);

template <Comparison kComparison>
Value compare_arguments(const Call& call) {
  return Value::from_bool(holds(kComparison, call.type(0).compare(call[0], call[1])));
}

// The implementation of a function that is registered already, for another to borrow.
ScalarFunction implementation_of(const FunctionRegistry& registry, std::string_view name,
                                 std::initializer_list<const Type*> parameters);

}  // namespace sw
