// OPEN, FETCH and MOVE.
#include <algorithm>

#include <fmt/format.h>

#include "parser/plpgsql/body_parser.h"

namespace sw::plpgsql {

// Its type is checked when the program is compiled.
VariableId BodyParser::cursor_variable() {
  if (!at_identifier()) fail();
  const std::vector<std::string> names = dotted_names_ahead();
  const std::optional<Program::Found> found = find_variable(names);
  if (!found) {
    throw mistake(fmt::format("\"{}\" is not a known variable", fmt::join(names, ".")), offset());
  }
  if (found->names_used != names.size()) {
    throw SqlError(SqlState::kDatatypeMismatch, "cursor variable must be a simple variable")
        .at(offset());
  }
  next_ += 2 * names.size() - 1;
  program_.cursors.push_back(found->variable);
  return found->variable;
}

std::vector<Sql> BodyParser::cursor_arguments(VariableId cursor) {
  const std::string name = program_.variables[cursor].name;
  const std::vector<VariableId> parameters = program_.variables[cursor].cursor_parameters;
  const auto wrong = [&](std::string_view problem) {
    return mistake(fmt::format(fmt::runtime(problem), name), offset());
  };
  if (parameters.empty() == at("(")) {
    throw wrong(parameters.empty() ? "cursor \"{}\" has no arguments"
                                   : "cursor \"{}\" has arguments");
  }

  std::vector<Sql> arguments(parameters.size());
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    if (!accept(i == 0 ? "(" : ",")) throw wrong("not enough arguments for cursor \"{}\"");
    std::size_t position = i;
    if (at_identifier() && at_any({":=", "=>"}, 1)) {
      const std::string given = dotted_names_ahead().front();
      const auto name_of = [&](VariableId id) { return program_.variables[id].name; };
      position = std::ranges::find(parameters, given, name_of) - parameters.begin();
      if (position == parameters.size()) {
        throw mistake(fmt::format(R"(cursor "{}" has no argument named "{}")", name, given),
                      offset());
      }
      next_ += 2;
    }
    if (arguments[position].syntax != nullptr) {
      throw mistake(
          fmt::format(R"(value for parameter "{}" of cursor "{}" specified more than once)",
                      program_.variables[parameters[position]].name, name),
          offset());
    }
    arguments[position] = expression_until({",", ")"});
  }
  if (!parameters.empty() && !accept(")")) throw wrong("too many arguments for cursor \"{}\"");
  return arguments;
}

OpenCursor BodyParser::open_cursor() {
  OpenCursor open{.cursor = cursor_variable()};
  if (program_.variables[open.cursor].cursor_query) {
    open.arguments = cursor_arguments(open.cursor);
    return open;
  }
  open.scrolls = !accept("no") && at("scroll");
  accept("scroll");
  if (!accept("for")) fail("syntax error, expected \"FOR\"");
  open.query = query_until(";");
  open.query->sql.is_for_cursor = true;
  return open;
}

FetchCursor BodyParser::fetch_cursor(bool is_move) {
  FetchCursor fetch{.motion = {.count = 1, .is_move = is_move}};
  const int start = offset();
  fetch_direction(fetch);
  fetch.cursor = cursor_variable();
  if (is_move) return fetch;

  using enum ast::Fetch::Direction;
  const bool goes_to_one =
      fetch.motion.direction == kAbsolute || fetch.motion.direction == kRelative;
  if (!goes_to_one && (fetch.count || !fetch.motion.count)) {
    throw SqlError(SqlState::kFeatureNotSupported, "FETCH statement cannot return multiple rows")
        .at(start);
  }
  expect("into");
  fetch.into = targets();
  return fetch;
}

void BodyParser::fetch_direction(FetchCursor& fetch) {
  using enum ast::Fetch::Direction;
  ast::Fetch& motion = fetch.motion;
  const std::size_t name_tokens = 2 * dotted_names_ahead().size();
  if (accept_any({"from", "in"}) || (at_identifier() && at_any({"into", ";"}, name_tokens - 1))) {
    return;
  }
  bool takes_count = true;
  if (at_any({"next", "prior", "first", "last"})) {
    motion.direction = at("next") ? kForward : at("prior") ? kBackward : kAbsolute;
    if (at("last")) motion.count = -1;
    ++next_;
    takes_count = false;
  } else if (at_any({"absolute", "relative", "forward", "backward"})) {
    motion.direction = at("absolute")   ? kAbsolute
                       : at("relative") ? kRelative
                       : at("forward")  ? kForward
                                        : kBackward;
    ++next_;
    takes_count =
        motion.direction == kAbsolute || motion.direction == kRelative || !at_any({"from", "in"});
  }
  if (takes_count && motion.direction <= kBackward && accept("all")) {
    motion.count.reset();
  } else if (takes_count) {
    fetch.count = expression_until({"in", "from"});
  }
  if (!accept_any({"from", "in"})) fail("expected FROM or IN");
}

}  // namespace sw::plpgsql
