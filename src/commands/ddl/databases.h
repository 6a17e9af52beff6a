#pragma once

#include "commands/command.h"

namespace sw {

// Throws 3D000.
DatabasePtr require_database(Command& command, const std::string& name);
// The same, and locks it. Throws 42501 unless the current user owns it.
DatabasePtr open_database(Command& command, const std::string& name, LockMode mode);
// Throws 42P04 if the name is taken, and 42501 unless the user may create databases.
void claim_database_name(Command& command, const std::string& name);
// Gives other sessions a few seconds to leave, and then throws 55006. Requires: a lock that keeps
// new ones out.
void wait_until_unused(Command& command, const DatabaseEntry& database);

}  // namespace sw
