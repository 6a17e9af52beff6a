// Functions, procedures, aggregates, operators and casts, which are read and refused.
#include "parser/grammar/grammar.h"

namespace sw::grammar {
namespace {

bool accept_parameter_mode(Parser& p) {
  return p.accept("in out") || p.accept_any("in out inout variadic");
}

// A parameter's name is optional, and is known by the word that follows it.
bool at_parameter_name(const Parser& p) {
  if (!at_type_or_function_name(p) || p.at("double precision")) return false;
  return p.peek(1).category != Keyword::Category::kReserved || p.at_any("in variadic", 1);
}

void routine_parameter(Parser& p) {
  const bool has_mode = accept_parameter_mode(p);
  if (at_parameter_name(p)) {
    p.advance();
    if (!has_mode) accept_parameter_mode(p);
  }
  routine_type(p);
}

void parameter_with_default(Parser& p) {
  routine_parameter(p);
  if (p.accept_any("default =")) expression(p);
}

void routine_parameters(Parser& p, void (*parameter)(Parser&)) {
  p.expect("(");
  if (!p.at(")")) each_of(p, parameter);
  p.expect(")");
}

void result_column(Parser& p) {
  if (!at_type_or_function_name(p)) p.fail();
  p.advance();
  routine_type(p);
}

void returns_clause(Parser& p) {
  if (p.at("returns null") || !p.accept("returns")) return;
  if (p.accept("table")) {
    each_in_parentheses(p, result_column);
  } else {
    routine_type(p);
  }
}

// One that both CREATE and ALTER take.
bool accept_routine_property(Parser& p) {
  if (p.at_any("set reset")) {
    login_setting(p);
  } else if (p.accept_any("cost rows")) {
    signed_number(p);
  } else if (p.accept("support")) {
    object_name(p);
  } else if (p.accept("parallel")) {
    name(p);
  } else if (p.accept("security") || p.accept("external security")) {
    p.expect_any("definer invoker");
  } else {
    return p.accept_any("strict immutable stable volatile leakproof") ||
           p.accept("not leakproof") || p.accept("called on null input") ||
           p.accept("returns null on null input");
  }
  return true;
}

void transformed_type(Parser& p) {
  p.expect("for type");
  type_name(p);
}

bool accept_routine_option(Parser& p) {
  if (p.accept("as")) {
    string_constant(p);
    if (p.accept(",")) string_constant(p);
  } else if (p.accept("language")) {
    word_or_string(p);
  } else if (p.accept("transform")) {
    each_of(p, transformed_type);
  } else {
    return p.accept("window") || accept_routine_property(p);
  }
  return true;
}

bool accept_return(Parser& p) {
  if (!p.accept("return")) return false;
  expression(p);
  return true;
}

void routine_options_and_body(Parser& p) {
  while (accept_routine_option(p)) {
  }
  if (accept_return(p) || !p.accept("begin atomic")) return;
  while (!p.accept("end")) {
    const Subtree subtree(p);
    if (p.at("begin")) p.fail();
    p.begin_statement();
    if (!p.at(";") && !accept_return(p)) statement(p);
    p.expect(";");
  }
}

void aggregate_parameters(Parser& p) {
  p.expect("(");
  if (!p.accept("*")) {
    if (!p.at("order")) each_of(p, routine_parameter);
    if (p.accept("order by")) each_of(p, routine_parameter);
  }
  p.expect(")");
}

// In the older syntax, an aggregate's argument is among these.
void older_aggregate_property(Parser& p) {
  if (!at_identifier(p)) p.fail();
  p.advance();
  p.expect("=");
  definition_value(p);
}

}  // namespace

void routine_signature(Parser& p) {
  if (at_name(p) && !at_type_or_function_name(p) && !p.at_any(". [", 1)) {
    // Such a keyword names a routine only where no parameters follow.
    p.advance();
    return;
  }
  function_name(p);
  if (p.at("(")) routine_parameters(p, routine_parameter);
}

void aggregate_signature(Parser& p) {
  function_name(p);
  aggregate_parameters(p);
}

void operator_signature(Parser& p) {
  dotted_operator(p);
  p.expect("(");
  const bool is_prefix = p.accept("none");
  if (!is_prefix) type_name(p);
  if (!is_prefix && p.at(")")) {
    throw mistake("missing argument", p.offset())
        .hint("Use NONE to denote the missing argument of a unary operator.");
  }
  p.expect(",");
  if (is_prefix || !p.accept("none")) type_name(p);
  p.expect(")");
}

void cast_signature(Parser& p) {
  p.expect("(");
  type_name(p);
  p.expect("as");
  type_name(p);
  p.expect(")");
}

void create_function(Parser& p) {
  function_name(p);
  routine_parameters(p, parameter_with_default);
  returns_clause(p);
  routine_options_and_body(p);
}

void create_procedure(Parser& p) {
  function_name(p);
  routine_parameters(p, parameter_with_default);
  routine_options_and_body(p);
}

void alter_routine(Parser& p) {
  routine_signature(p);
  // With anything but a name after it, SET SCHEMA is a setting.
  const bool moves_or_renames = !p.at("set") || (p.at("set schema") && at_name(p, 2));
  if ((moves_or_renames && accept_relocation(p)) || accept_extension_dependency(p)) return;
  if (!accept_routine_property(p)) p.fail();
  while (accept_routine_property(p)) {
  }
  p.accept("restrict");
}

void create_aggregate(Parser& p) {
  function_name(p);
  if (p.at("(") && p.peek(1).terminal == kNoTerminal && p.at("=", 2)) {
    each_in_parentheses(p, older_aggregate_property);
  } else {
    aggregate_parameters(p);
    definition(p);
  }
}

void alter_aggregate(Parser& p) {
  aggregate_signature(p);
  if (!accept_relocation(p)) p.fail();
}

void create_operator(Parser& p) {
  dotted_operator(p);
  definition(p);
}

void alter_operator(Parser& p) {
  operator_signature(p);
  if (!p.at("rename") && accept_relocation(p)) return;
  p.expect("set");
  definition(p);
}

void create_cast(Parser& p) {
  cast_signature(p);
  if (p.accept("with function")) {
    routine_signature(p);
  } else if (!p.accept("with inout")) {
    p.expect("without function");
  }
  if (p.accept("as")) p.expect_any("implicit assignment");
}

void do_block(Parser& p) {
  do {
    if (p.accept("language")) {
      word_or_string(p);
    } else {
      string_constant(p);
    }
  } while (!p.at_statement_end());
}

void call(Parser& p) { call_by_name(p); }

}  // namespace sw::grammar
