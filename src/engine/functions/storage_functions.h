// The functions that copy the data folder while it is in use, and that count its writes.
#pragma once

namespace sw {

class FunctionRegistry;

void register_storage_functions(FunctionRegistry& registry);

}  // namespace sw
