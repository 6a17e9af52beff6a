#include "engine/functions/storage_functions.h"

#include <optional>

#include "engine/database.h"
#include "engine/folder_claim.h"
#include "engine/functions/session_functions.h"
#include "engine/session_state.h"
#include "expr/function_registry.h"
#include "io/file_system.h"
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
  std::optional<FolderClaim> target;
  if (&session.database.files() == &posix_file_system()) target.emplace(directory);
  session.database.storage().back_up(directory, session.interrupt);
  if (target) target->keep();
  return void_value();
}

template <std::uint64_t (Storage::*Total)() const>
Value read_total(const Call& call) {
  const Storage& storage = SessionServices::session_of(call).database.storage();
  return Value::from_int(static_cast<std::int64_t>((storage.*Total)()));
}

}  // namespace

void register_storage_functions(FunctionRegistry& registry) {
  registry.add("sapwood_backup(text) -> void", back_up_data_folder).make_volatile();
  registry.add("sapwood_wal_bytes() -> int8", read_total<&Storage::wal_bytes>).make_volatile();
  registry.add("sapwood_double_write_bytes() -> int8", read_total<&Storage::double_write_bytes>)
      .make_volatile();
}

}  // namespace sw
