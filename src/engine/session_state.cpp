#include "engine/session_state.h"

#include "engine/access/login.h"
#include "engine/session.h"
#include "rewrite/view_expansion.h"

namespace sw {

SessionState::SessionState(Database& opened, Client& connected, const SessionOptions& options,
                           const Login& login)
    : database(opened),
      client(connected),
      settings(login.settings),
      listing(*this, options, login),
      txn(database.transactions(), interrupt, settings.values(), listing.key().pid),
      catalog(database.catalog(), txn, settings.values(), options.database, options.user),
      notifications(database.notifications(), txn, catalog.database(),
                    [this] { client.wake_for_notification(); }),
      deferred_checks(txn),
      names(catalog, [this] { return eval_context(); }),
      sequences(catalog, settings.values()),
      services(*this),
      clock(*this),
      block(*this),
      runner(*this),
      routines(*this),
      cache(*this) {
  if (catalog.authenticated_role() != login.role->oid ||
      catalog.database() != login.database->oid) {
    throw SqlError(SqlState::kCannotConnectNow, "the role or the database has just been replaced");
  }
  listing.counts().sessions.add(1);
  settings.observe([this](const SettingValues& values) {
    catalog.set_users(values.session_role, values.current_role);
    if (txn.is_active()) interrupt.limit_transaction(values.transaction_timeout_ms);
  });
}

FormatContext SessionState::format_context() {
  return {
      .settings = &settings.values(), .names = &names, .transaction_start_us = &block.start_us()};
}

BindContext SessionState::bind_context() {
  return {.catalog = catalog,
          .functions = database.functions(),
          .rewriter = query_rewriter(),
          .format = format_context()};
}

EvalContext SessionState::eval_context() {
  return {.format = format_context(),
          .interrupt = &interrupt,
          .session = &services,
          .sequences = &sequences,
          .routines = &routines};
}

void SessionState::notice(Severity severity, const Diagnostic& diagnostic) {
  if (severity == Severity::kInfo || severity >= settings.values().client_min_messages) {
    client.notice(severity, diagnostic);
  }
}

void SessionState::warn(SqlState state, std::string message) {
  notice(Severity::kWarning, {.state = state, .message = std::move(message)});
}

}  // namespace sw
