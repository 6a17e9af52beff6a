// Assignment to a field, and the operators that compare rows by how their fields are spelled.
#pragma once

#include "expr/expr.h"

namespace sw {

class FunctionRegistry;

// *=, *< and their kin.
void add_row_image_operators(FunctionRegistry& registry);

// What `SET column.field = value` computes. It cannot be stored.
ExprPtr make_field_assignment(ExprPtr composite, ColumnNo number, ExprPtr value);

}  // namespace sw
