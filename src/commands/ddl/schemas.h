#pragma once

#include "commands/command.h"

namespace sw {

// Throws 3F000.
SchemaPtr require_schema(Command& command, const std::string& name);
// The same, and locks it, whoever owns it.
SchemaPtr lock_schema(Command& command, const std::string& name, LockMode mode);
// Throws 42P06 if the name is taken, and 42939 if it is reserved. The user needs CREATE on the
// database.
void claim_schema_name(Command& command, const std::string& name);

}  // namespace sw
