// The parts of one session, for the code that runs its statements. For the session's thread only.
#pragma once

#include "binder/binder.h"
#include "catalog/catalog_session.h"
#include "engine/client.h"
#include "engine/control/transaction_block.h"
#include "engine/database.h"
#include "engine/functions/guarded_sequences.h"
#include "engine/functions/session_services.h"
#include "engine/notifications/session_notifications.h"
#include "engine/routines/session_routines.h"
#include "engine/session_registry.h"
#include "engine/settings/session_settings.h"
#include "engine/statements/portal_table.h"
#include "engine/statements/prepared_statement.h"
#include "engine/statements/statement_cache.h"
#include "engine/statements/statement_clock.h"
#include "engine/statements/statement_runner.h"
#include "executor/deferred_checks.h"
#include "system_views/catalog_names.h"
#include "txn/transaction.h"

namespace sw {

struct Login;
struct SessionOptions;

struct SessionState : NoticeSink {
  SessionState(Database& opened, Client& connected, const SessionOptions& options,
               const Login& login);

  FormatContext format_context();
  BindContext bind_context();
  EvalContext eval_context();

  // Passes it on to the client, if client_min_messages allows.
  void notice(Severity severity, const Diagnostic& diagnostic) override;
  void warn(SqlState state, std::string message);

  Database& database;
  Client& client;
  Interrupt interrupt;
  SessionSettings settings;
  SessionListing listing;
  Transaction txn;
  CatalogSession catalog;
  SessionNotifications notifications;
  DeferredChecks deferred_checks;
  CatalogNames names;
  GuardedSequences sequences;
  SessionServices services;
  StatementClock clock;
  TransactionBlock block;
  StatementRunner runner;

  SessionRoutines routines;
  StatementCache cache;
  PreparedStatements prepared;
  PortalTable portals;

  // The text that was last parsed or bound, into which an error may point. Null between statements.
  SourceText error_source;
};

}  // namespace sw
