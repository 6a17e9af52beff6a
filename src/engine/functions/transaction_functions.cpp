// Transaction ids and snapshots. Each function comes twice: for xid8, and as txid_* for int8.
#include "engine/functions/session_functions.h"
#include "engine/session_state.h"
#include "expr/function_registry.h"
#include "txn/transaction_manager.h"
#include "types/builtin_types.h"
#include "types/scalar/unsigned_word.h"
#include "types/snapshot_value.h"

namespace sw {
namespace {

Value current_transaction_id(const Call& call) {
  const std::uint64_t id = raw(SessionServices::session_of(call).txn.ensure_id());
  return &call.result_type() == int8_type() ? Value::from_int(static_cast<std::int64_t>(id))
                                            : from_unsigned_word(id);
}

Value transaction_id_if_assigned(const Call& call) {
  const bool has_id = SessionServices::session_of(call).txn.id() != TxnId::kNone;
  return has_id ? current_transaction_id(call) : Value();
}

// As in PostgreSQL, xmax follows the last id to have ended, and the session's own is not listed.
Value current_snapshot(const Call& call) {
  SessionState& session = SessionServices::session_of(call);
  CommitView view;
  if (const StatementFrame* frame = session.runner.frames().innermost()) {
    view = frame->snapshot().view();
  } else {
    view = Snapshot(session.txn).view();
  }
  SnapshotValue snapshot{.xmax = raw(view.next)};
  snapshot.xmin = view.running.empty() ? snapshot.xmax : raw(view.running.front());
  while (!view.running.empty() && raw(view.running.back()) + 1 == snapshot.xmax) {
    view.running.pop_back();
    --snapshot.xmax;
  }
  for (const TxnId id : view.running) {
    if (id != session.txn.id()) snapshot.running.push_back(raw(id));
  }
  return snapshot.to_value(call.arena());
}

Value transaction_status(const Call& call) {
  const std::uint64_t id = &call.type(0) == int8_type()
                               ? static_cast<std::uint64_t>(call.integer(0))
                               : as_unsigned_word(call[0]);
  using enum TransactionManager::Status;
  switch (SessionServices::session_of(call).database.transactions().status_of(TxnId{id})) {
    case kInTheFuture:
      throw SqlError(SqlState::kInvalidParameterValue,
                     fmt::format("transaction ID {} is in the future", id));
    case kRunning:
      return Value::from_bytes("in progress");
    case kCommitted:
      return Value::from_bytes("committed");
    case kAborted:
      return Value::from_bytes("aborted");
    case kForgotten:
      break;
  }
  return {};
}

}  // namespace

void register_transaction_functions(FunctionRegistry& registry) {
  registry.add("pg_current_xact_id() -> xid8", current_transaction_id).stable();
  registry.add("pg_current_xact_id_if_assigned() -> xid8", transaction_id_if_assigned).stable();
  registry.add("pg_current_snapshot() -> pg_snapshot", current_snapshot).stable();
  registry.add("pg_xact_status(xid8) -> text", transaction_status).make_volatile();

  registry.add("txid_current() -> int8", current_transaction_id).stable();
  registry.add("txid_current_if_assigned() -> int8", transaction_id_if_assigned).stable();
  registry.add("txid_current_snapshot() -> txid_snapshot", current_snapshot).stable();
  registry.add("txid_status(int8) -> text", transaction_status).make_volatile();
}

}  // namespace sw
