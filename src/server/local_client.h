// Lets a command that is given a data folder have the server of that folder do its work.
#pragma once

#include <string>
#include <string_view>

namespace sw {

// Runs `sql` as postgres over the folder's Unix socket, and discards its rows. Throws the server's
// error, or 08001 if no server is running there.
void execute_on_server(const std::string& directory, std::string_view sql);

}  // namespace sw
