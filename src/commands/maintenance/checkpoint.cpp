#include "commands/statements.h"
#include "storage/storage.h"

namespace sw {

std::string execute(const ast::Checkpoint& /*statement*/, Command& command) {
  if (!command.catalog().authority().has_privileges_of(role_oid::kCheckpoint)) {
    throw SqlError(SqlState::kInsufficientPrivilege,
                   "must be superuser or have privileges of pg_checkpoint to do CHECKPOINT");
  }
  command.catalog().catalog().storage().checkpoint();
  return "CHECKPOINT";
}

}  // namespace sw
