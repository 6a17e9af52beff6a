#include "engine/functions/backup_function.h"

#include "engine/database.h"
#include "engine/functions/session_functions.h"
#include "engine/session_state.h"
#include "expr/function_registry.h"
#include "storage/storage.h"

namespace sw {
namespace {

Value back_up_data_folder(const Call& call) {
  SessionState& session = SessionServices::session_of(call);
  if (!session.catalog.is_superuser()) {
    throw SqlError(SqlState::kInsufficientPrivilege, "must be superuser to take a backup");
  }
  const std::string directory(call.bytes(0));
  if (!directory.starts_with('/')) {
    throw SqlError(SqlState::kInvalidName, "relative path not allowed for a backup");
  }
  session.database.storage().back_up(directory, session.interrupt);
  return void_value();
}

}  // namespace

void register_backup_function(FunctionRegistry& registry) {
  registry.add("sapwood_backup(text) -> void", back_up_data_folder).make_volatile();
}

}  // namespace sw
