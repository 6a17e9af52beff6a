// `sapwood serve`.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace sw {

struct ServeOptions {
  std::string directory;
  std::string address = "127.0.0.1";
  std::uint16_t port = 5432;
  std::string authentication = "trust";
  // Each is "name=value".
  std::vector<std::string> settings;
};

// Prints the psql line that connects, and serves until SIGINT or SIGTERM. Requires: the process has
// no other thread yet, so that all inherit its signal mask.
void serve(const ServeOptions& options);

}  // namespace sw
