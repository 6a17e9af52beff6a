// Cursors, and the loops that read rows. A cursor variable holds the name of a portal.
#include "catalog/trigger_call.h"
#include "engine/control/control_statements.h"
#include "engine/plpgsql/interpreter.h"
#include "types/builtin_types.h"

namespace sw::plpgsql {

SharedPortal Interpreter::open_portal(const QuerySource& query, bool scrolls) {
  SharedPortal portal;
  const auto not_one = [] {
    return SqlError(sql_state("42P11"), "a cursor needs exactly one query");
  };
  with_statements(query, [&](const Ready& ready) {
    if (portal != nullptr) throw not_one();
    portal = inner_.open(ready.bound->statement, ready.parameters, scrolls);
  });
  if (portal == nullptr) throw not_one();
  return portal;
}

SharedPortal Interpreter::portal_of(VariableId cursor) {
  const Value name = store_.values[cursor];
  if (!name.is_null()) return require_cursor(session_, name.as_bytes());
  throw SqlError(SqlState::kNullValueNotAllowed,
                 fmt::format("cursor variable \"{}\" is null", program_.variables[cursor].name));
}

Interpreter::Flow Interpreter::run(const OpenCursor& open) {
  const Variable& cursor = program_.variables[open.cursor];
  const Value given = store_.values[open.cursor];
  if (given.is_null() && cursor.is_constant) throw constant_assigned(cursor);
  const std::string name =
      given.is_null() ? session_.routines.next_portal_name() : std::string(given.as_bytes());
  if (session_.portals.find(name) != nullptr) {
    throw SqlError(SqlState::kDuplicateCursor, fmt::format("cursor \"{}\" already in use", name));
  }
  for (std::size_t i = 0; i < open.arguments.size(); ++i) {
    const VariableId parameter = cursor.cursor_parameters[i];
    assign_variable(parameter, evaluate(open.arguments[i], type_of({parameter})));
  }
  SharedPortal portal = open.query ? open_portal(*open.query, open.scrolls)
                                   : open_portal(*cursor.cursor_query, cursor.scrolls);
  // It may outlive the trigger, and with it the transition tables.
  if (trigger_ != nullptr && (trigger_->old_table.rows || trigger_->new_table.rows))
    portal->store_rows();
  session_.portals.add(name, std::move(portal));
  store_.values.set(open.cursor, Value::from_bytes(name));
  return Flow::kNext;
}

Interpreter::Flow Interpreter::run(const FetchCursor& fetch) {
  const SharedPortal portal = portal_of(fetch.cursor);
  ast::Fetch motion = fetch.motion;
  if (fetch.count) {
    const Value count = evaluate(*fetch.count, {int8_type()}).value;
    if (count.is_null()) {
      throw SqlError(SqlState::kNullValueNotAllowed,
                     "relative or absolute cursor position is null");
    }
    motion.count = count.as_int();
  }
  const ShapePtr shape = motion.is_move ? nullptr : shape_of_rows(portal->columns());
  SinkOf assign_targets([&](Row row) {
    if (!motion.is_move) assign_row(fetch.into, shape, row);
  });
  row_count_ = move_cursor(*portal, motion, assign_targets);
  if (row_count_ == 0 && !motion.is_move) assign_row(fetch.into, shape, std::nullopt);
  set_found(row_count_ > 0);
  return Flow::kNext;
}

Interpreter::Flow Interpreter::run(const CloseCursor& close) {
  portal_of(close.cursor);
  session_.portals.close(store_.values[close.cursor].as_bytes());
  return Flow::kNext;
}

Interpreter::Flow Interpreter::run_over_portal(Portal& portal, std::span<const Target> targets,
                                               const Loop& loop) {
  std::vector<Portal*>& open = session_.routines.loop_portals();
  open.push_back(&portal);
  const ScopeExit forget([&] { open.pop_back(); });

  const ShapePtr shape = shape_of_rows(portal.columns());
  SinkOf assign_targets([&](Row row) { assign_row(targets, shape, row); });
  bool found = false;
  std::optional<Flow> end;
  while (!end && portal.forward(assign_targets, 1) > 0) {
    found = true;
    end = run_round(loop);
  }
  if (!found) assign_row(targets, shape, std::nullopt);
  set_found(found);
  return end.value_or(Flow::kNext);
}

Interpreter::Flow Interpreter::run_over(const OverRows& range, const Loop& loop) {
  return run_over_portal(*open_portal(range.query, /*scrolls=*/false), range.targets, loop);
}

Interpreter::Flow Interpreter::run_over(const OverCursor& range, const Loop& loop) {
  const VariableId cursor = range.open.cursor;
  const bool had_name = !store_.values[cursor].is_null();
  run(range.open);
  const std::string name(store_.values[cursor].as_bytes());
  const SharedPortal portal = portal_of(cursor);
  const Target record{range.record};
  const Flow flow = run_over_portal(*portal, {&record, 1}, loop);
  if (session_.portals.find(name) == portal) session_.portals.close(name);
  if (!had_name) store_.values.borrow(cursor, Value());
  return flow;
}

}  // namespace sw::plpgsql
