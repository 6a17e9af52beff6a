#pragma once

#include "commands/command.h"

namespace sw {

// Finds a schema and locks it. Throws 3F000.
SchemaPtr open_schema(Command& command, const std::string& name, LockMode mode);
// Throws 42P06 if the name is taken, and 42939 if it is reserved.
void claim_schema_name(Command& command, const std::string& name);

}  // namespace sw
