#include "engine/session.h"

#include "base/scope_exit.h"
#include "base/shortage.h"
#include "commands/commands.h"
#include "engine/access/login.h"
#include "engine/access/violation_redaction.h"
#include "engine/session_state.h"
#include "engine/statements/portal.h"
#include "engine/statements/simple_query.h"
#include "expr/domain_rules.h"
#include "types/domain_type.h"
#include "types/utf8.h"

namespace sw {
namespace {

void check_argument_counts(const PortalRequest& request, const PreparedStatement& statement) {
  const std::size_t count = request.arguments.size();
  const std::size_t format_count = request.argument_formats.size();
  if (format_count > 1 && format_count != count) {
    throw SqlError(SqlState::kProtocolViolation,
                   fmt::format("bind message has {} parameter formats but {} parameters",
                               format_count, count));
  }
  if (count != statement.parameter_types().size()) {
    throw SqlError(SqlState::kProtocolViolation,
                   fmt::format("bind message supplies {} parameters, but prepared statement \"{}\" "
                               "requires {}",
                               count, request.statement, statement.parameter_types().size()));
  }
}

void check_result_formats(ResultShape shape) {
  if (shape.has_rows() && shape.formats.size() > 1 &&
      shape.formats.size() != shape.columns->size()) {
    throw SqlError(SqlState::kProtocolViolation,
                   fmt::format("bind message has {} result formats but query has {} columns",
                               shape.formats.size(), shape.columns->size()));
  }
}

void check_domains(std::span<const Type* const> types, Row arguments, SessionState& session,
                   Arena& arena) {
  for (std::size_t i = 0; i < types.size(); ++i) {
    if (types[i]->oid() < kFirstUserOid || column_type_of(*types[i]).domain == nullptr) continue;
    EvalContext context = session.eval_context();
    context.arena = &arena;
    check_domain(*types[i], arguments[i], context);
  }
}

Row read_arguments(const PortalRequest& request, std::span<const Type* const> types,
                   const FormatContext& format, Arena& arena) {
  const std::span<Value> values = arena.allocate_array<Value>(types.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::optional<Bytes>& argument = request.arguments[i];
    if (!argument) continue;
    try {
      if (format_at(request.argument_formats, i) == WireFormat::kBinary) {
        values[i] = types[i]->parse_binary(*argument, format, arena);
      } else {
        check_utf8(*argument);
        values[i] = types[i]->parse_text(*argument, format, arena);
      }
    } catch (SqlError& error) {
      const std::string portal =
          request.portal.empty() ? "unnamed portal" : fmt::format("portal \"{}\"", request.portal);
      error.context(fmt::format("{} parameter ${}", portal, i + 1));
      throw;
    }
  }
  return values;
}

SharedPortal require_portal(SessionState& session, std::string_view name) {
  SharedPortal portal = session.portals.find(name);
  if (portal == nullptr) {
    // The failure may be what closed it.
    session.block.check_not_failed();
    throw SqlError(SqlState::kInvalidCursorName, fmt::format("portal \"{}\" does not exist", name));
  }
  portal->statement().check_is_allowed(session);
  return portal;
}

// For every step that may write rows, or commit and so run the deferred checks.
template <typename Step>
auto guarding_values(SessionState& session, const Step& step) {
  try {
    return step();
  } catch (SqlError& error) {
    withhold_unreadable_values(error, session.catalog);
    throw;
  }
}

}  // namespace

Session::Session(Database& database, Client& client, const SessionOptions& options)
    : state_(std::make_unique<SessionState>(database, client, options,
                                            log_in(database, options, client))),
      simple_query_(std::make_unique<SimpleQuery>(*state_)) {}

Session::~Session() {
  state_->block.rollback();
  if (state_->catalog.temporary_schema() == kNoOid) return;
  try {
    despite_shortage([this] {
      ScopeExit on_failure([this] { state_->block.rollback(); });
      state_->block.ensure_started();
      drop_temporary_relations(state_->catalog);
      state_->block.commit();
      on_failure.dismiss();
    });
  } catch (const std::exception& error) {
    // The next start-up drops them.
    despite_shortage([&] {
      state_->database.log(Severity::kLog, {.message = "could not drop temporary relations",
                                            .detail = error.what()});
    });
  }
}

void Session::execute(std::string_view text) {
  guarding_values(*state_, [&] { simple_query_->execute(text); });
}

void Session::prepare(std::string_view name, std::string_view text,
                      std::span<const Oid> parameter_types) {
  SessionState& session = *state_;
  if (name.empty()) session.prepared.remove(name);
  session.clock.begin(text);
  session.prepared.add(name, prepare_text(session, text, parameter_types));
}

void Session::bind(const PortalRequest& request) {
  SessionState& session = *state_;
  const SharedStatement& statement = session.prepared.get(request.statement);
  if (request.portal.empty()) session.portals.close(request.portal);
  session.clock.begin(*statement->text());
  check_argument_counts(request, *statement);
  statement->refresh(session);

  auto portal = std::make_shared<Portal>(session, statement, request.result_formats);
  check_result_formats(portal->shape());
  const std::span<const Type* const> types = statement->parameter_types();
  const Row arguments = read_arguments(request, types, session.format_context(), portal->arena());
  check_domains(types, arguments, session, portal->arena());
  portal->open(arguments);
  session.portals.add(request.portal, std::move(portal));
}

bool Session::run_portal(std::string_view name, std::uint64_t max_rows) {
  SessionState& session = *state_;
  const SharedPortal portal = require_portal(session, name);
  session.error_source = portal->statement().text();
  session.clock.begin(*session.error_source);

  if (portal->shape().has_rows()) session.client.begin_rows(portal->shape());
  const std::optional<std::string> tag = guarding_values(session, [&] {
    return portal->run(session.client, max_rows == 0 ? Execution::kAllRows : max_rows);
  });
  session.block.share();
  if (tag) session.client.complete(*tag);
  session.clock.end();
  return tag.has_value();
}

StatementShape Session::describe_statement(std::string_view name) {
  SessionState& session = *state_;
  PreparedStatement& statement = *session.prepared.get(name);
  if (statement.is_query()) {
    session.clock.begin(*statement.text());
    statement.refresh(session);
  }
  described_columns_ = statement.result_columns(session);
  return {statement.parameter_types(), {described_columns_.get()}};
}

ResultShape Session::describe_portal(std::string_view name) {
  return require_portal(*state_, name)->shape();
}

void Session::close_statement(std::string_view name) { state_->prepared.remove(name); }

void Session::close_portal(std::string_view name) { state_->portals.close(name); }

void Session::sync() {
  guarding_values(*state_, [this] { state_->block.commit_if_implicit(); });
  state_->clock.end();
}

void Session::fail() noexcept {
  state_->block.fail();
  state_->clock.abandon();
}

std::string_view Session::error_source() const {
  return state_->error_source == nullptr ? std::string_view() : *state_->error_source;
}

TransactionStatus Session::go_idle() {
  SessionState& session = *state_;
  if (session.block.is_failed()) {
    session.listing.note_idle(SessionPhase::kIdleInFailure, session.txn.id());
    return TransactionStatus::kFailed;
  }
  if (session.block.is_explicit()) {
    session.listing.note_idle(SessionPhase::kIdleInTransaction, session.txn.id());
    return TransactionStatus::kInBlock;
  }
  session.listing.note_idle(SessionPhase::kIdle, TxnId::kNone);
  return TransactionStatus::kIdle;
}

bool Session::is_listening() const { return !state_->notifications.channels().empty(); }

std::size_t Session::notification_count() const { return state_->notifications.waiting_count(); }

Notification Session::take_notification() { return state_->notifications.take(); }

CancelKey Session::cancel_key() const { return state_->listing.key(); }

const Interrupt& Session::interrupt() const { return state_->interrupt; }

const SessionSettings& Session::settings() const { return state_->settings; }

FormatContext Session::format() const { return state_->format_context(); }

}  // namespace sw
