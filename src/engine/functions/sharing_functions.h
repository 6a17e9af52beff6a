// Functions that hand what a session reads to another statement: a snapshot, or a cursor's row.
#pragma once

namespace sw {

class FunctionRegistry;

void register_sharing_functions(FunctionRegistry& registry);

}  // namespace sw
