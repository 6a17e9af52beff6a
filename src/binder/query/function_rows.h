// What a function in FROM needs if it gives composites, or is read as a whole row.
#pragma once

#include "binder/scope.h"

namespace sw {

// Comes once both have all their columns.
void prepare_function_rows(FunctionSource& source, FromRange& range, Scope& scope);

}  // namespace sw
