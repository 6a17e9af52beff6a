// sapwood_backup(directory), which copies the data folder while it is in use.
#pragma once

namespace sw {

class FunctionRegistry;

void register_backup_function(FunctionRegistry& registry);

}  // namespace sw
