#include "cli/subcommands.h"

namespace sw {

std::vector<Subcommand> all_subcommands() {
  return {
      serve_subcommand(),
  };
}

}  // namespace sw
