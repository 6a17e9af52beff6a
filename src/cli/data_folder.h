// What the subcommands that open a data folder share.
#pragma once

#include <string>
#include <vector>

#include <sapwood/database.h>

namespace sw {

// Lets the process open as many files as it may, and makes a closed pipe or a file size limit fail
// a write instead of ending the process. The library leaves both to its program.
void prepare_process();

// Prepares the process and opens the folder. Each setting is "name=value".
sapwood::Database open_data_folder(const std::string& directory,
                                   const std::vector<std::string>& settings);

}  // namespace sw
