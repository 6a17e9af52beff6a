// DECLARE, FETCH, MOVE and CLOSE.
#include "parser/grammar/grammar.h"

namespace sw::grammar {
namespace {

constexpr SqlState kInvalidCursorDefinition = sql_state("42P11");

// Leaves `result` at NEXT if no direction is given.
void fetch_direction(Parser& p, ast::Fetch& result) {
  using enum ast::Fetch::Direction;
  // The last word is the cursor's name, even if it could be a direction.
  if (at_name(p) && p.at_statement_end(1)) return;
  if (p.accept("next")) return;
  if (p.accept("prior")) {
    result.direction = kBackward;
  } else if (const auto end = p.accept_choice<int>({{"first", 1}, {"last", -1}})) {
    result.direction = kAbsolute;
    result.count = *end;
  } else if (const auto jump = p.accept_choice<ast::Fetch::Direction>(
                 {{"absolute", kAbsolute}, {"relative", kRelative}})) {
    result.direction = *jump;
    result.count = signed_integer(p);
  } else {
    if (!p.accept("forward") && p.accept("backward")) result.direction = kBackward;
    if (p.accept("all")) {
      result.count.reset();
    } else if (at_signed_number(p)) {
      result.count = signed_integer(p);
    }
  }
}

}  // namespace

ast::DeclareCursor declare_cursor(Parser& p) {
  ast::DeclareCursor cursor{.name = name(p)};
  while (!p.accept("cursor")) {
    if (const auto scroll = p.accept_choice<bool>({{"scroll", true}, {"no scroll", false}})) {
      if (cursor.scroll == !*scroll) {
        p.reject(SqlError(kInvalidCursorDefinition, "cannot specify both SCROLL and NO SCROLL"));
      }
      cursor.scroll = scroll;
    } else if (p.accept("binary")) {
      cursor.binary = true;
    } else {
      // Every cursor is both.
      p.expect_any("insensitive asensitive");
    }
  }
  cursor.with_hold = !p.accept("without hold") && p.accept("with hold");
  p.expect("for");
  cursor.query = shared({query(p)});
  return cursor;
}

ast::Fetch fetch(Parser& p, bool is_move) {
  ast::Fetch result{.count = 1, .is_move = is_move};
  fetch_direction(p, result);
  p.accept_any("from in");
  result.cursor = name(p);
  return result;
}

ast::CloseCursor close_cursor(Parser& p) { return {p.accept("all") ? "" : name(p)}; }

}  // namespace sw::grammar
