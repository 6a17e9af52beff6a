// BEGIN, COMMIT, ROLLBACK, savepoints and SET TRANSACTION.
#include "engine/control/control_statements.h"
#include "engine/session_state.h"
#include "txn/transaction_manager.h"

namespace sw {
namespace {

IsolationLevel isolation_of(ast::TransactionModes::Level level) {
  using Level = ast::TransactionModes::Level;
  if (level == Level::kSerializable) {
    throw unsupported("isolation level SERIALIZABLE").hint("Use REPEATABLE READ.");
  }
  if (level == Level::kReadUncommitted) return IsolationLevel::kReadUncommitted;
  return level == Level::kRepeatableRead ? IsolationLevel::kRepeatableRead
                                         : IsolationLevel::kReadCommitted;
}

void apply_modes(SessionState& session, const ast::TransactionModes& modes) {
  TransactionMode mode = session.settings.transaction_mode();
  if (modes.isolation) mode.transaction_isolation = isolation_of(*modes.isolation);
  if (modes.read_only) mode.transaction_read_only = *modes.read_only;
  if (modes.deferrable) mode.transaction_deferrable = *modes.deferrable;
  session.block.set_mode(mode);
}

void apply_default_modes(SessionState& session, const ast::SetTransaction& set) {
  const auto change = [&](std::string_view name, std::string_view value) {
    session.settings.set(name, value,
                         set.local ? SettingLifetime::kTransaction : SettingLifetime::kSession);
  };
  const ast::TransactionModes& modes = set.modes;
  if (modes.isolation) {
    const Setting& setting = *find_setting("default_transaction_isolation");
    change(setting.name, setting.choices[static_cast<std::size_t>(isolation_of(*modes.isolation))]);
  }
  if (modes.read_only) change("default_transaction_read_only", *modes.read_only ? "on" : "off");
  if (modes.deferrable) change("default_transaction_deferrable", *modes.deferrable ? "on" : "off");
}

void import_snapshot(SessionState& session, const std::string& name) {
  if (session.txn.has_taken_snapshot() || session.block.has_savepoints()) {
    throw SqlError(SqlState::kActiveSqlTransaction,
                   "SET TRANSACTION SNAPSHOT must be called before any query");
  }
  if (session.txn.isolation() != Isolation::kRepeatableRead) {
    throw SqlError(SqlState::kFeatureNotSupported,
                   "a snapshot-importing transaction must have isolation level REPEATABLE READ");
  }
  session.txn.manager().exported_snapshots().import(session.txn, session.catalog.database(), name);
}

void begin_block(SessionState& session, const ast::TransactionModes& modes) {
  if (session.block.is_explicit()) {
    session.warn(SqlState::kActiveSqlTransaction, "there is already a transaction in progress");
  }
  apply_modes(session, modes);
  session.block.make_explicit();
}

// Returns the command tag, which tells whether it committed.
std::string end_block(SessionState& session, bool wants_commit, bool chains) {
  TransactionBlock& block = session.block;
  if (chains) {
    block.require_explicit(wants_commit ? "COMMIT AND CHAIN" : "ROLLBACK AND CHAIN");
  } else if (!block.is_explicit() && !block.is_failed()) {
    session.warn(SqlState::kNoActiveSqlTransaction, "there is no transaction in progress");
  }

  const TransactionMode mode = session.settings.transaction_mode();
  const bool commits = wants_commit && !block.is_failed();
  if (commits) {
    block.commit();
  } else {
    block.rollback();
  }
  if (chains) {
    block.ensure_started();
    block.set_mode(mode);
    block.make_explicit();
  }
  return commits ? "COMMIT" : "ROLLBACK";
}

}  // namespace

std::string run_control(const ast::TransactionControl& control, const UtilityCall& call) {
  using Kind = ast::TransactionControl::Kind;
  TransactionBlock& block = call.session.block;
  switch (control.kind) {
    case Kind::kBegin:
    case Kind::kStart:
      begin_block(call.session, control.modes);
      return control.kind == Kind::kBegin ? "BEGIN" : "START TRANSACTION";
    case Kind::kSavepoint:
      block.require_explicit("SAVEPOINT");
      block.add_savepoint(control.savepoint);
      return "SAVEPOINT";
    case Kind::kRelease:
      block.require_explicit("RELEASE SAVEPOINT");
      block.release_savepoint(control.savepoint);
      return "RELEASE";
    case Kind::kRollbackTo:
      block.require_explicit("ROLLBACK TO SAVEPOINT");
      block.rollback_to_savepoint(control.savepoint);
      return "ROLLBACK";
    case Kind::kCommit:
    case Kind::kRollback:
      break;
  }
  return end_block(call.session, control.kind == Kind::kCommit, control.chain);
}

std::string run_control(const ast::SetTransaction& set, const UtilityCall& call) {
  if (set.session_default) {
    apply_default_modes(call.session, set);
  } else {
    call.session.block.warn_unless_block("SET TRANSACTION");
    apply_modes(call.session, set.modes);
    if (set.snapshot) import_snapshot(call.session, *set.snapshot);
  }
  return "SET";
}

}  // namespace sw
