// What the subcommands that open a data folder share.
#pragma once

#include <string>
#include <vector>

#include <sapwood/database.h>

#include "base/function_ref.h"

namespace sw {

// Lets the process open as many files as it may, and makes a closed pipe or a file size limit fail
// a write instead of ending the process. The library leaves both to its program.
void prepare_process();

// Prepares the process, opens the folder, calls `work` and closes the folder. Each setting is
// "name=value". Returns the exit status. If `work` throws or returns false, a folder that was made
// for it is removed, unless it has committed something.
int run_in_data_folder(const std::string& directory, const std::vector<std::string>& settings,
                       FunctionRef<bool(sapwood::Database&)> work);

}  // namespace sw
