// Row security policies, which are read and refused.
#include <fmt/core.h>

#include "parser/grammar/grammar.h"

namespace sw::grammar {
namespace {

void policy_name(Parser& p) {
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

void create_policy(Parser& p) {
  policy_name(p);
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
  policy_name(p);
  if (p.accept("rename to")) {
    name(p);
  } else if (if_exists) {
    p.fail();
  } else {
    policy_roles_and_conditions(p);
  }
}

}  // namespace sw::grammar
