#include "commands/statements.h"
#include "storage/storage.h"

namespace sw {

std::string execute(const ast::Checkpoint& /*statement*/, Command& command) {
  command.catalog().catalog().storage().checkpoint();
  return "CHECKPOINT";
}

}  // namespace sw
