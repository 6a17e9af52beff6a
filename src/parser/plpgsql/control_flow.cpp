// Blocks, conditionals and loops.
#include <algorithm>

#include <fmt/format.h>

#include "base/scope_exit.h"
#include "base/stack_depth.h"
#include "parser/parser.h"
#include "parser/plpgsql/body_parser.h"
#include "parser/plpgsql/conditions.h"

namespace sw::plpgsql {

Statement BodyParser::statement() {
  check_stack_depth();
  const ScopeExit leave([this] { --depth_; });
  if (++depth_ > nesting_limit_of_thread(kMaxSyntaxDepth / 2)) throw stack_depth_exceeded();

  const std::string label = optional_label();
  Statement result{.line = line()};
  if (at_any({"declare", "begin"})) {
    result.kind = "statement block";
    result.node = block(label);
  } else if (at_any({"loop", "while", "for", "foreach"})) {
    result.node = loop(label, result.kind);
  } else if (!label.empty()) {
    fail();
  } else if (accept("if")) {
    result.kind = "IF";
    result.node = if_statement();
  } else if (accept("case")) {
    result.kind = "CASE";
    result.node = case_statement();
  } else {
    action(result);
  }
  expect(";");
  return result;
}

Body BodyParser::body_until(Words ends) {
  Body body;
  // A variable may be called "exception" or "elsif".
  while (!at_any(ends) || at_any({":=", "=", "[", "."}, 1)) {
    if (accept("null")) {
      expect(";");
    } else {
      body.push_back(statement());
    }
  }
  return body;
}

std::string BodyParser::optional_label() {
  if (!accept("<<")) return "";
  std::string label = identifier();
  expect(">>");
  return label;
}

void BodyParser::end_label(const std::string& label) {
  if (!at_identifier()) return;
  const int start = offset();
  const std::string closing = identifier();
  if (label.empty()) {
    throw mistake(fmt::format("end label \"{}\" specified for unlabeled block", closing), start);
  }
  if (closing == label) return;
  throw mistake(fmt::format(R"(end label "{}" differs from block's label "{}")", closing, label),
                start);
}

Block BodyParser::block(const std::string& label) {
  const ScopeId outside = scope_;
  add_name(label, std::nullopt);
  const ScopeId start = scope_;
  Block result{.id = next_jump_id_++};
  enclosing_.push_back({label, result.id});

  if (at("declare")) {
    while (!at("begin")) {
      if (!accept("declare")) declaration(result, start);
    }
  }
  expect("begin");
  result.body = body_until({"exception", "end"});
  if (accept("exception")) {
    result.state_variable = add_builtin_variable("sqlstate", "text");
    program_.variables.back().is_constant = true;
    result.message_variable = add_builtin_variable("sqlerrm", "text");
    program_.variables.back().is_constant = true;
    do {
      result.handlers.push_back(handler());
    } while (at("when"));
  }
  expect("end");
  end_label(label);
  enclosing_.pop_back();
  scope_ = outside;
  return result;
}

Handler BodyParser::handler() {
  Handler result;
  expect("when");
  do {
    if (accept("others")) {
      result.takes_others = true;
    } else if (accept("sqlstate")) {
      const std::optional<SqlState> state = state_with_code(string_constant());
      if (!state) throw mistake("invalid SQLSTATE code", offset_of(next_ - 1));
      result.conditions.push_back(*state);
    } else {
      for (const SqlState state : states_named(identifier())) result.conditions.push_back(state);
    }
  } while (accept("or"));
  expect("then");
  result.body = body_until({"when", "end"});
  return result;
}

Choice BodyParser::if_statement() {
  Choice choice;
  do {
    Sql condition = expression_until({"then"});
    expect("then");
    choice.arms.push_back({std::move(condition), body_until({"elsif", "elseif", "else", "end"})});
  } while (accept_any({"elsif", "elseif"}));
  if (accept("else")) choice.otherwise = body_until({"end"});
  expect("end");
  expect("if");
  return choice;
}

Choice BodyParser::case_statement() {
  // No name that a user could mean.
  constexpr std::string_view kOperandName = " case";
  const ScopeId outside = scope_;
  Choice choice{.is_case = true};
  if (!at("when")) {
    const Extent extent = skip_until({"when"});
    const std::string text(text_of(extent));
    Sql value = parse_sql(Sql::Kind::kExpression, text, offset_of(extent.first), "ROW((", "\n))");
    choice.operand = {{add_builtin_variable(std::string(kOperandName), "record")},
                      std::move(value)};
  }
  do {
    expect("when");
    const Extent extent = skip_until({"then"});
    Sql condition = choice.operand ? parse_sql(Sql::Kind::kExpression, std::string(text_of(extent)),
                                               offset_of(extent.first),
                                               fmt::format("\"{}\".f1 IN (", kOperandName), ")")
                                   : expression_in(extent);
    expect("then");
    choice.arms.push_back({std::move(condition), body_until({"when", "else", "end"})});
  } while (at("when"));
  if (accept("else")) choice.otherwise = body_until({"end"});
  expect("end");
  expect("case");
  scope_ = outside;
  return choice;
}

Loop BodyParser::loop(const std::string& label, std::string_view& kind) {
  const ScopeId outside = scope_;
  add_name(label, std::nullopt);
  Loop result{.id = next_jump_id_++};
  kind = "LOOP";
  if (accept("while")) {
    kind = "WHILE";
    result.range = While{expression_until({"loop"})};
  } else if (accept("foreach")) {
    kind = "FOREACH over array";
    result.range = foreach_range();
  } else if (accept("for")) {
    for_range(result, kind);
  }
  expect("loop");
  enclosing_.push_back({label, result.id, /*is_loop=*/true});
  result.body = body_until({"end"});
  enclosing_.pop_back();
  expect("end");
  expect("loop");
  end_label(label);
  scope_ = outside;
  return result;
}

// Only what follows IN tells whether the name before it is a new variable.
void BodyParser::for_range(Loop& loop, std::string_view& kind) {
  const Extent names = skip_until({"in"});
  expect("in");
  const auto new_variable = [&](std::string_view type, std::string_view loop_kind) {
    if (names.last != names.first + 1) {
      throw mistake(fmt::format("{} FOR loop must have only one target variable", loop_kind),
                    offset_of(names.first));
    }
    const std::size_t resume = std::exchange(next_, names.first);
    const VariableId variable = add_builtin_variable(identifier(), type);
    next_ = resume;
    return variable;
  };

  const std::vector<std::string> leading = dotted_names_ahead();
  const std::optional<Program::Found> found = find_variable(leading);
  if (found && found->names_used == leading.size() &&
      program_.variables[found->variable].type.name.name.name == "refcursor") {
    if (!program_.variables[found->variable].cursor_query) {
      throw mistake("cursor FOR loop must use a bound cursor variable", offset());
    }
    kind = "FOR over cursor";
    OpenCursor open{.cursor = cursor_variable()};
    open.arguments = cursor_arguments(open.cursor);
    loop.range = OverCursor{new_variable("record", "cursor"), std::move(open)};
    return;
  }

  const std::size_t start = next_;
  const bool is_reverse = accept("reverse");
  const Extent first = skip_until({"..", "loop"});
  if (accept("..")) {
    kind = "FOR with integer loop variable";
    OverIntegers range{.first = expression_in(first),
                       .last = expression_until({"by", "loop"}),
                       .is_reverse = is_reverse};
    if (accept("by")) range.step = expression_until({"loop"});
    range.counter = new_variable("int4", "integer");
    loop.range = std::move(range);
    return;
  }
  if (is_reverse) throw mistake("cannot specify REVERSE in query FOR loop", offset_of(start));

  next_ = names.first;
  if (at_identifier() && !find_variable(dotted_names_ahead())) {
    throw mistake(
        "loop variable of loop over rows must be a record variable or list of scalar variables",
        offset());
  }
  OverRows range{.targets = targets()};
  expect("in");
  range.query = query_until("loop");
  kind = range.query.is_dynamic ? "FOR over EXECUTE statement" : "FOR over SELECT rows";
  loop.range = std::move(range);
}

OverArray BodyParser::foreach_range() {
  OverArray range{.targets = targets()};
  if (accept("slice")) {
    if (peek().kind != Token::Kind::kPlainNumber || peek().text.size() > 2) fail();
    range.slice = std::stoi(std::string(tokens_[next_++].text));
  }
  expect("in");
  expect("array");
  range.array = expression_until({"loop"});
  return range;
}

Jump BodyParser::jump(bool is_exit) {
  const int start = offset();
  const std::string label = at_identifier() ? identifier() : "";
  const auto found = std::find_if(
      enclosing_.rbegin(), enclosing_.rend(),
      [&](const Enclosing& each) { return label.empty() ? each.is_loop : each.label == label; });
  if (found == enclosing_.rend()) {
    throw mistake(!label.empty() ? fmt::format("there is no label \"{}\" attached to any block or "
                                               "loop enclosing this statement",
                                               label)
                  : is_exit      ? "EXIT cannot be used outside a loop, unless it has a label"
                                 : "CONTINUE cannot be used outside a loop",
                  start);
  }
  if (!is_exit && !found->is_loop) {
    throw mistake(fmt::format("block label \"{}\" cannot be used in CONTINUE", label), start);
  }
  Jump result{found->id, is_exit};
  if (accept("when")) result.condition = expression_until({";"});
  return result;
}

}  // namespace sw::plpgsql
