#pragma once

#include "commands/command.h"

namespace sw {

// Finds a database and locks it. Throws 3D000.
DatabasePtr open_database(Command& command, const std::string& name, LockMode mode);
// Throws 42P04 if the name is taken.
void claim_database_name(Command& command, const std::string& name);
// Gives other sessions a few seconds to leave, and then throws 55006. Requires: a lock that keeps
// new ones out.
void wait_until_unused(Command& command, const DatabaseEntry& database);

}  // namespace sw
