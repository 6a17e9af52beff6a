// Windows and their frames.
#include "parser/grammar/grammar.h"

namespace sw::grammar {
namespace {

ast::FrameBound frame_bound(Parser& p) {
  using enum ast::FrameBound::Kind;
  if (const auto kind = p.accept_choice<ast::FrameBound::Kind>({
          {"unbounded preceding", kUnboundedPreceding},
          {"unbounded following", kUnboundedFollowing},
          {"current row", kCurrentRow},
      })) {
    return {*kind};
  }
  ast::ExprPtr distance = expression(p);
  return {p.expect_choice<ast::FrameBound::Kind>(
              {{"preceding", kPreceding}, {"following", kFollowing}}),
          std::move(distance)};
}

void frame_extent(Parser& p, ast::Frame& frame) {
  using enum ast::FrameBound::Kind;
  const bool has_end = p.accept("between");
  const int start_offset = p.offset();
  int end_offset = start_offset;
  frame.start = frame_bound(p);
  if (has_end) {
    p.expect("and");
    end_offset = p.offset();
    frame.end = frame_bound(p);
  }

  const auto impossible = [](const char* message, int offset) {
    return SqlError(SqlState::kWindowingError, message).at(offset);
  };
  if (frame.start.kind == kUnboundedFollowing) {
    throw impossible("frame start cannot be UNBOUNDED FOLLOWING", start_offset);
  }
  if (frame.end.kind == kUnboundedPreceding) {
    throw impossible("frame end cannot be UNBOUNDED PRECEDING", end_offset);
  }
  if (frame.end.kind >= frame.start.kind) return;
  if (frame.start.kind == kCurrentRow) {
    throw impossible("frame starting from current row cannot have preceding rows", end_offset);
  }
  throw impossible(has_end ? "frame starting from following row cannot have preceding rows"
                           : "frame starting from following row cannot end with current row",
                   end_offset);
}

std::optional<ast::Frame> frame_clause(Parser& p) {
  using Unit = ast::Frame::Unit;
  using Exclusion = ast::Frame::Exclusion;
  const auto unit = p.accept_choice<Unit>(
      {{"range", Unit::kRange}, {"rows", Unit::kRows}, {"groups", Unit::kGroups}});
  if (!unit) return std::nullopt;
  ast::Frame frame{.unit = *unit};
  frame_extent(p, frame);
  if (p.accept("exclude")) {
    frame.exclusion = p.expect_choice<Exclusion>({
        {"current row", Exclusion::kCurrentRow},
        {"group", Exclusion::kGroup},
        {"ties", Exclusion::kTies},
        {"no others", Exclusion::kNone},
    });
  }
  return frame;
}

}  // namespace

ast::Window window_specification(Parser& p) {
  ast::Window window{.offset = p.offset()};
  p.expect("(");
  if (at_name(p) && !p.at_any("partition range rows groups")) window.base = name(p);
  if (p.accept("partition by")) window.partition_by = expressions(p);
  window.order_by = order_by_clause(p);
  window.frame = frame_clause(p);
  p.expect(")");
  return window;
}

}  // namespace sw::grammar
