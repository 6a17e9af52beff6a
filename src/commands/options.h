// Checks that the option lists of several statements share.
#pragma once

#include <cstdint>

#include "parser/ast/names.h"

namespace sw {

// Throws 42601.
void refuse_repeated_options(const ast::OptionList& options);
// CONNECTION LIMIT, which is -1 for none. Throws 22023.
std::int32_t connection_limit_of(const ast::Option& option);

}  // namespace sw
