// The subcommands of the binary. Each has a file of its own.
#pragma once

#include "cli/subcommand.h"

namespace sw {

Subcommand serve_subcommand();
Subcommand sql_subcommand();
Subcommand import_subcommand();
Subcommand check_subcommand();
Subcommand backup_subcommand();
Subcommand demo_subcommand();

}  // namespace sw
