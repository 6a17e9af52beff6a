// Refuses text that libpg_query would not survive, or whose trees would take more than 1 GB. The
// library writes its tree out recursively, with no check on the stack, and ends the process if the
// output reaches 1 GB.
//
// Both the depth and the memory are overestimated from the tokens alone. The bound on depth is
// therefore loose; kMaxSyntaxDepth is enforced exactly once there is a tree.
#pragma once

#include <string_view>

#include "base/sql_error.h"

namespace sw {

// Throws 54001 if the text nests too deeply, and 54000 if its tree would be too large.
void check_complexity(std::string_view text);

SqlError nested_too_deeply();

}  // namespace sw
