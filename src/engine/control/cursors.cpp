// DECLARE, FETCH, MOVE and CLOSE.
#include <algorithm>
#include <array>
#include <variant>

#include "binder/bound_statement.h"
#include "engine/control/control_statements.h"
#include "engine/session_state.h"
#include "engine/statements/portal.h"

namespace sw {
namespace {

class SkippedRows : public RowSink {
 public:
  void add_row(Row /*row*/) override {}
};

std::uint64_t magnitude(std::int64_t count) {
  const auto bits = static_cast<std::uint64_t>(count);
  return count < 0 ? 0 - bits : bits;
}

// Sends the row that is `distance` ahead or behind, or the current one. Returns whether it exists.
std::uint64_t fetch_relative(Portal& cursor, std::int64_t distance, RowSink& sink) {
  SkippedRows skipped;
  if (distance > 0) {
    cursor.forward(skipped, magnitude(distance) - 1);
    return cursor.forward(sink, 1);
  }
  if (distance < 0) {
    cursor.backward(skipped, magnitude(distance) - 1);
    return cursor.backward(sink, 1);
  }
  if (cursor.position() == 0) return 0;
  cursor.backward(skipped, 1);
  return cursor.forward(sink, 1);
}

// A negative `row` counts from the end.
std::uint64_t fetch_absolute(Portal& cursor, std::int64_t row, RowSink& sink) {
  SkippedRows skipped;
  if (row < 0) {
    cursor.check_scrolls();
    cursor.forward(skipped, Execution::kAllRows);
    return fetch_relative(cursor, row, sink);
  }
  return fetch_relative(cursor, row - static_cast<std::int64_t>(cursor.position()), sink);
}

}  // namespace

SharedPortal require_cursor(SessionState& session, std::string_view name) {
  SharedPortal cursor = session.portals.find(name);
  if (cursor == nullptr) {
    throw SqlError(SqlState::kInvalidCursorName, fmt::format("cursor \"{}\" does not exist", name));
  }
  return cursor;
}

std::uint64_t move_cursor(Portal& cursor, const ast::Fetch& fetch, RowSink& sink) {
  using Direction = ast::Fetch::Direction;
  if (cursor.columns() == nullptr) throw unsupported("FETCH from a portal that returns no rows");
  if (fetch.direction == Direction::kAbsolute) return fetch_absolute(cursor, *fetch.count, sink);
  if (fetch.direction == Direction::kRelative || fetch.count == 0) {
    return fetch_relative(cursor, *fetch.count, sink);
  }
  const std::uint64_t count = fetch.count ? magnitude(*fetch.count) : Execution::kAllRows;
  const bool is_reversed = fetch.count && *fetch.count < 0;
  const bool goes_forward = (fetch.direction == Direction::kForward) != is_reversed;
  return goes_forward ? cursor.forward(sink, count) : cursor.backward(sink, count);
}

std::string run_control(const ast::DeclareCursor& declare, const UtilityCall& call) {
  SessionState& session = call.session;
  if (!declare.with_hold) session.block.require_block("DECLARE CURSOR");
  const CursorKind options{.scrolls = declare.scroll.value_or(false), .is_held = declare.with_hold};
  if (call.statement->query() == nullptr) throw unsupported("a cursor over this statement");
  const BoundStatement& query = call.statement->query()->bound();
  // A cursor need never be read to its end, which is when such a query would run.
  const auto only_reads = [](const Cte& cte) { return std::holds_alternative<QueryPtr>(cte.body); };
  if (!std::ranges::all_of(query.ctes, only_reads)) {
    throw SqlError(SqlState::kFeatureNotSupported,
                   "DECLARE CURSOR must not contain data-modifying statements in WITH");
  }
  if (query.writes && (options.scrolls || options.is_held)) {
    throw unsupported("a cursor that locks rows and has SCROLL or WITH HOLD");
  }

  const std::array formats{declare.binary ? WireFormat::kBinary : WireFormat::kText};
  auto cursor = std::make_shared<Portal>(session, call.statement, formats);
  cursor->open_as_cursor(call.arguments, options);
  session.portals.add(declare.name, std::move(cursor));
  return "DECLARE CURSOR";
}

ResultColumns describe_control(const ast::Fetch& fetch, SessionState& session) {
  const SharedPortal cursor = fetch.is_move ? nullptr : session.portals.find(fetch.cursor);
  return cursor == nullptr ? nullptr : cursor->columns();
}

std::string run_control(const ast::Fetch& fetch, const UtilityCall& call) {
  const SharedPortal cursor = require_cursor(call.session, fetch.cursor);
  SkippedRows skipped;
  const std::uint64_t count = move_cursor(*cursor, fetch, fetch.is_move ? skipped : call.rows);
  return fmt::format("{} {}", fetch.is_move ? "MOVE" : "FETCH", count);
}

std::string run_control(const ast::CloseCursor& close, const UtilityCall& call) {
  if (close.name.empty()) {
    call.session.portals.close_named();
    return "CLOSE CURSOR ALL";
  }
  require_cursor(call.session, close.name);
  call.session.portals.close(close.name);
  return "CLOSE CURSOR";
}

}  // namespace sw
