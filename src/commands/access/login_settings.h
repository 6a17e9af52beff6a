// The stored settings of a database, a role or a routine.
#pragma once

#include <vector>

#include "commands/command.h"

namespace sw {

// Applies a SET or a RESET to the list. `scope` is as LoginSetting::database.
void change_login_settings(Command& command, const ast::Set& change, Oid scope,
                           std::vector<LoginSetting>& settings);

}  // namespace sw
