#include "cli/subcommands.h"

namespace sw {

std::vector<Subcommand> all_subcommands() {
  return {
      serve_subcommand(), sql_subcommand(),    import_subcommand(),
      check_subcommand(), backup_subcommand(), demo_subcommand(),
  };
}

}  // namespace sw
