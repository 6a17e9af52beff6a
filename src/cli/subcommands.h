// The subcommands of the binary. Each has a file of its own.
#pragma once

#include "cli/subcommand.h"

namespace sw {

Subcommand serve_subcommand();

}  // namespace sw
