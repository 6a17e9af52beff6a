// The operator classes of methods that need only a type's own order or hash. Each type has one, and
// naming it changes nothing; as text sorts by code point, that goes for the pattern classes too.
#pragma once

#include <string_view>

#include "index/index_shape.h"

namespace sw {

// Throws 42704 or 42804, as PostgreSQL would.
void validate_scalar_operator_class(const IndexColumn& column, std::string_view method);

}  // namespace sw
