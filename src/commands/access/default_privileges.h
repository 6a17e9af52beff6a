// ALTER DEFAULT PRIVILEGES. give_to_creator() applies what it records.
#pragma once

#include "commands/command.h"

namespace sw {

// Erases a locked entry if it asks only for what new objects get anyway.
void erase_if_built_in(Command& command, const DefaultPrivilegesEntry& entry);

}  // namespace sw
