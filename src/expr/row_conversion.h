// Converting between `record` and the composite types as a statement runs.
#pragma once

#include <cstddef>

#include "expr/eval_context.h"

namespace sw {

// Of a non-null. One of the two types is record, and the other is composite. The fields go to the
// attributes by position: by an assignment cast if there is one, and otherwise through their text.
Value convert_row(Value row, const Type& from, const Type& to, EvalContext& context);

// 42846, for a record that has another number of fields than `to` has attributes.
SqlError wrong_field_count(const Type& to, bool has_too_few);

}  // namespace sw
