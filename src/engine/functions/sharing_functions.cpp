#include "engine/functions/sharing_functions.h"

#include "engine/session_state.h"
#include "engine/statements/portal.h"
#include "expr/function_registry.h"
#include "txn/transaction_manager.h"

namespace sw {
namespace {

Value export_snapshot(const Call& call) {
  SessionState& session = SessionServices::session_of(call);
  if (session.block.has_savepoints()) {
    throw SqlError(SqlState::kActiveSqlTransaction,
                   "cannot export a snapshot from a subtransaction");
  }
  return call.copy(
      session.txn.manager().exported_snapshots().add(session.txn, session.catalog.database()));
}

Value row_of_cursor(const Call& call) {
  SessionState& session = SessionServices::session_of(call);
  const std::string_view name = call.bytes(0);
  const SharedPortal cursor = session.portals.find(name);
  if (cursor == nullptr) {
    throw SqlError(SqlState::kInvalidCursorName, fmt::format("cursor \"{}\" does not exist", name));
  }
  const TablePtr table =
      session.catalog.snapshot()->find<TableEntry>(static_cast<Oid>(call.integer(1)));
  if (table == nullptr) return {};
  if (cursor->current_row() == nullptr) throw CursorRow::not_updatable(*table, name);
  return cursor->current_row()->ctid_in(*table, name);
}

}  // namespace

void register_sharing_functions(FunctionRegistry& registry) {
  registry.add("pg_export_snapshot() -> text", export_snapshot).make_volatile();
  registry.add("sapwood_cursor_row(text, regclass) -> tid", row_of_cursor).make_volatile();
}

}  // namespace sw
