#include "engine/statements/simple_query.h"

#include "base/injection.h"
#include "engine/session_state.h"
#include "engine/statements/portal.h"
#include "parser/ast/statement.h"
#include "parser/parser.h"

namespace sw {
namespace {

// The statements, other than queries, that clients repeat word for word.
bool is_routine(const ast::Statement& statement) {
  return statement.as<ast::TransactionControl>() || statement.as<ast::SetTransaction>() ||
         statement.as<ast::Set>() || statement.as<ast::Show>() || statement.as<ast::Fetch>();
}

std::vector<std::uint32_t> pinned_literals(const PreparedStatement& statement, std::size_t count) {
  std::vector<bool> is_lifted(count);
  if (statement.is_query()) {
    for (const LiftedParameter& parameter : statement.query()->bound().lifted) {
      is_lifted[parameter.literal] = true;
    }
  }
  std::vector<std::uint32_t> pinned;
  for (std::uint32_t position = 0; position < count; ++position) {
    if (!is_lifted[position]) pinned.push_back(position);
  }
  return pinned;
}

// FETCH sends its rows in the format that the cursor was declared with.
WireFormats formats_of(SessionState& session, const ast::Statement& statement) {
  const auto* fetch = statement.as<ast::Fetch>();
  const SharedPortal cursor = fetch == nullptr ? nullptr : session.portals.find(fetch->cursor);
  return cursor == nullptr ? WireFormats() : cursor->shape().formats;
}

}  // namespace

void SimpleQuery::execute(std::string_view text) {
  session_.portals.close("");
  session_.prepared.remove("");
  session_.clock.begin(text);

  const bool is_lifted = text.size() <= StatementCache::kMaxTextBytes && lifter_.lift(text);
  bool was_cached = false;
  try {
    was_cached = is_lifted && run_cached(text);
  } catch (const SqlError&) {
    session_.error_source = std::make_shared<const std::string>(text);
    throw;
  }
  if (!was_cached) parse_and_run(text, is_lifted);
  session_.clock.end();
}

bool SimpleQuery::run_cached(std::string_view text) {
  const SharedStatement statement = session_.cache.find_lifted(text, lifter_);
  if (statement == nullptr) return false;
  run(statement, /*is_last=*/true);
  return true;
}

void SimpleQuery::parse_and_run(std::string_view text, bool is_lifted) {
  // The caller's text may not survive COPY, which reads further messages.
  const SourceText source = std::make_shared<const std::string>(text);
  session_.error_source = source;
  injection_point("session.parse");
  const std::vector<ast::StatementPtr> statements = parse(*source);

  if (statements.empty()) {
    session_.block.commit_if_implicit();
    session_.client.complete("");
    return;
  }
  if (is_lifted && statements.size() == 1) {
    run(prepare_and_cache(source, statements.front()), /*is_last=*/true);
    return;
  }
  for (const ast::StatementPtr& syntax : statements) {
    if (syntax != statements.front()) session_.clock.restart_timeout();
    session_.block.ensure_started();
    if (statements.size() > 1) session_.block.share_within_text();
    run(std::make_shared<PreparedStatement>(session_, source, syntax, BindOptions()),
        syntax == statements.back());
  }
}

SharedStatement SimpleQuery::prepare_and_cache(const SourceText& text,
                                               const ast::StatementPtr& syntax) {
  BindOptions options;
  if (is_bindable(*syntax)) options.literals = lifter_.literals();
  auto statement = std::make_shared<PreparedStatement>(session_, text, syntax, options);

  if (statement->is_query() ? statement->query()->bound().is_cacheable : is_routine(*syntax)) {
    session_.cache.add_lifted(lifter_, pinned_literals(*statement, lifter_.literals().size()),
                              statement);
  }
  return statement;
}

void SimpleQuery::run(const SharedStatement& statement, bool is_last) {
  Client& client = session_.client;
  const ResultColumns columns = statement->result_columns(session_);
  const bool is_query = statement->is_query();
  const Row arguments = is_query ? lifted_arguments(*statement->query()) : Row();
  if (columns != nullptr) {
    client.begin_rows(
        {columns.get(), is_query ? WireFormats() : formats_of(session_, *statement->syntax())});
  }
  const std::string tag = session_.runner.run(statement, arguments, client);

  // The commit comes first, so that the client hears of success or of failure, and not both.
  if (is_last) session_.block.commit_if_implicit();
  client.complete(tag);
}

Row SimpleQuery::lifted_arguments(const ReusableQuery& query) {
  const std::vector<LiftedParameter>& lifted = query.bound().lifted;
  const FormatContext format = session_.format_context();
  arguments_.reset();
  const std::span<Value> values = arguments_.allocate_array<Value>(lifted.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = read_lifted_literal(lifted[i], lifter_.literals(), format, arguments_);
  }
  return values;
}

}  // namespace sw
