#include "engine/session_state.h"

#include "engine/session.h"

namespace sw {
namespace {

constexpr std::string_view kSuperuserName = "postgres";

SettingValues initial_settings(const Database& database, const SessionOptions& options) {
  if (options.user != kSuperuserName) {
    throw SqlError(SqlState::kInvalidAuthorizationSpecification,
                   fmt::format("role \"{}\" does not exist", options.user))
        .hint(fmt::format("Connect as \"{}\".", kSuperuserName));
  }
  SettingValues values = database.settings();
  values.session_authorization = options.user;
  for (const auto& [name, value] : options.settings) {
    assign_setting(values, name, value, SettingScope::kSession);
  }
  return values;
}

}  // namespace

SessionState::SessionState(Database& opened, Client& connected, const SessionOptions& options)
    : database(opened),
      client(connected),
      settings(initial_settings(database, options)),
      listing(database.sessions(), client, interrupt, settings),
      txn(database.transactions(), interrupt, settings.values(), listing.key().pid),
      catalog(database.catalog(), txn, options.database, options.user),
      deferred_checks(txn),
      names(catalog),
      sequences(catalog, settings.values()),
      services(*this),
      clock(*this),
      block(*this) {
  listing.note_database(catalog.database());
}

FormatContext SessionState::format_context() {
  return {
      .settings = &settings.values(), .names = &names, .transaction_start_us = block.start_us()};
}

BindContext SessionState::bind_context() {
  return {.catalog = catalog, .functions = database.functions(), .format = format_context()};
}

EvalContext SessionState::eval_context(Row parameters) {
  return {.format = format_context(),
          .parameters = parameters,
          .interrupt = &interrupt,
          .session = &services,
          .sequences = &sequences};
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
