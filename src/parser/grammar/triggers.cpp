// Triggers and row security policies, which are read and refused.
#include "parser/grammar/grammar.h"

namespace sw::grammar {
namespace {

void trigger_events_and_table(Parser& p) {
  do {
    if (p.accept("update of")) {
      each_of(p, name);
    } else {
      p.expect_any("insert update delete truncate");
    }
  } while (p.accept("or"));
  p.expect("on");
  relation_name(p);
}

void referencing_clause(Parser& p) {
  if (!p.accept("referencing")) return;
  do {
    p.expect_any("old new");
    p.expect_any("table row");
    p.accept("as");
    name(p);
  } while (p.at_any("old new"));
}

void trigger_argument(Parser& p) {
  if (p.token().is_number()) {
    signed_number(p);
  } else if (p.token().is_string()) {
    string_constant(p);
  } else {
    label(p);
  }
}

void trigger_action(Parser& p) {
  if (p.accept("when")) parenthesized(p, expression);
  p.expect("execute");
  p.expect_any("function procedure");
  function_name(p);
  p.expect("(");
  // PostgreSQL lets the list start with a comma.
  if (p.accept(",") || !p.at(")")) each_of(p, trigger_argument);
  p.expect(")");
}

void name_on_relation(Parser& p) {
  name(p);
  p.expect("on");
  relation_name(p);
}

void policy_roles_and_conditions(Parser& p) {
  if (p.accept("to")) each_of(p, role_name);
  if (p.accept("using")) parenthesized(p, expression);
  if (p.accept("with check")) parenthesized(p, expression);
}

}  // namespace

void create_trigger(Parser& p) {
  name(p);
  if (!p.accept("instead of")) p.expect_any("before after");
  trigger_events_and_table(p);
  referencing_clause(p);
  if (p.accept("for")) {
    p.accept("each");
    p.expect_any("row statement");
  }
  trigger_action(p);
}

void create_constraint_trigger(Parser& p) {
  name(p);
  p.expect("after");
  trigger_events_and_table(p);
  if (p.accept("from")) relation_name(p);
  trigger_attributes(p);
  p.expect("for each row");
  trigger_action(p);
}

void alter_trigger(Parser& p) {
  name_on_relation(p);
  if (accept_extension_dependency(p)) return;
  p.expect("rename to");
  name(p);
}

void create_policy(Parser& p) {
  name_on_relation(p);
  if (p.accept("as")) {
    const int offset = p.offset();
    if (!at_identifier(p)) p.fail();
    if (const std::string kind = label(p); kind != "permissive" && kind != "restrictive") {
      throw mistake(fmt::format("unrecognized row security option \"{}\"", kind), offset);
    }
  }
  if (p.accept("for")) p.expect_any("all select insert update delete");
  policy_roles_and_conditions(p);
}

void alter_policy(Parser& p) {
  const bool if_exists = p.accept("if exists");
  name_on_relation(p);
  if (p.accept("rename to")) {
    name(p);
  } else if (if_exists) {
    p.fail();
  } else {
    policy_roles_and_conditions(p);
  }
}

}  // namespace sw::grammar
