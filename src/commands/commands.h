// Statements that are neither queries nor session control: DDL, COPY and maintenance.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "expr/compiled_expr.h"
#include "parser/ast/statement.h"

namespace sw {

class CatalogSession;
class CopyStream;
class DeferredChecks;
class FrameStack;
class InnerQuery;
struct RoutineEntry;
struct ViewEntry;

// A user's query needs the user's privileges.
enum class QueryAuthor { kUser, kSystem };

// What commands need from the engine.
class SessionControl {
 public:
  virtual ~SessionControl() = default;

  // Throws as SET would, but changes nothing. Returns the setting's proper name, and its value as
  // one string.
  virtual std::pair<std::string, std::string> check_setting(const ast::Set& setting) = 0;
  // Throws for a mistake in a body that is a string, unless check_function_bodies is off.
  virtual void check_body(const std::shared_ptr<const RoutineEntry>& routine) = 0;
  // For what commands/inner_query.h offers.
  virtual FrameStack& frames() = 0;
  virtual std::unique_ptr<InnerQuery> bind(const ast::Statement& query, QueryAuthor author) = 0;
  // The view's query, for which its owner needs the privileges.
  virtual std::unique_ptr<InnerQuery> bind(const ViewEntry& view) = 0;
  // Runs `work` as another role, which nothing in it can leave. Whatever it sets is undone after.
  virtual void run_as(Oid role, FunctionRef<void()> work) = 0;
  // Asks every other session of a database to end. Throws 42501, and ends none, unless may_signal()
  // holds for all.
  virtual void terminate_sessions(Oid database) = 0;
};

struct CommandContext {
  // Its transaction must be active. Commands take their own snapshots, and the caller should hold
  // none, or an index build would keep cleanup waiting.
  CatalogSession& catalog;
  // For the expressions and queries that a command runs. It is copied, and given another arena.
  const EvalContext& eval;
  NoticeSink& notices;
  // The text into which the statement's offsets point.
  std::string_view text;
  // Null if there is no client to copy from or to.
  CopyStream* copy_stream = nullptr;
  // After BEGIN, or among several statements that share an implicit transaction.
  bool in_transaction_block = false;
  bool is_read_only = false;
  // If null, foreign keys are checked at once.
  DeferredChecks* deferred_checks = nullptr;
  // Null if the command does not come from a session.
  SessionControl* session = nullptr;
};

// Returns the command tag, such as "CREATE TABLE" or "COPY 5". Throws 0A000 for a statement that is
// not a command, and 25006 for one that writes in a read-only transaction.
std::string run_command(const ast::Statement& statement, CommandContext& context);

// The engine calls this just before each commit, for the ON COMMIT clauses of temporary tables.
// Requires: CatalogSession::temporary_schema() is not kNoOid.
void run_on_commit_actions(CatalogSession& catalog);

// The engine calls this in a transaction, for DISCARD TEMP and when a session that has a temporary
// schema ends.
void drop_temporary_relations(CatalogSession& catalog);

}  // namespace sw
