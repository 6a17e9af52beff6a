// Publications and subscriptions, which are read and refused.
#include "parser/grammar/grammar.h"

namespace sw::grammar {
namespace {

// One with no keyword is of the same kind as the one before it.
void published_object(Parser& p) {
  if (p.accept("tables in schema")) {
    if (!p.accept("current_schema")) name(p);
    return;
  }
  if (!p.accept("table") && p.accept("current_schema")) return;
  relation_with_children(p);
  optional_name_list(p);
  if (p.accept("where")) parenthesized(p, expression);
}

void published_objects(Parser& p) {
  const bool names_its_kind = p.at("table") || p.at("tables in");
  const int start = p.offset();
  each_of(p, published_object);
  if (!names_its_kind) throw mistake("invalid publication object list", start);
}

void replication_parameters_clause(Parser& p) {
  if (p.accept("with")) definition(p);
}

void subscribed_publications(Parser& p) {
  p.expect("publication");
  each_of(p, name);
  replication_parameters_clause(p);
}

}  // namespace

void create_publication(Parser& p) {
  name(p);
  if (p.accept("for") && !p.accept("all tables")) published_objects(p);
  replication_parameters_clause(p);
}

void alter_publication(Parser& p) {
  name(p);
  if (!p.at("set") && accept_relocation(p)) return;
  if (p.at("set (")) {
    p.advance();
    definition(p);
    return;
  }
  p.expect_any("add set drop");
  published_objects(p);
}

void create_subscription(Parser& p) {
  name(p);
  p.expect("connection");
  string_constant(p);
  subscribed_publications(p);
}

void alter_subscription(Parser& p) {
  name(p);
  if ((!p.at("set") && accept_relocation(p)) || p.accept_any("enable disable")) return;
  if (p.accept("connection")) {
    string_constant(p);
  } else if (p.accept("refresh publication")) {
    replication_parameters_clause(p);
  } else if (p.at("skip") || p.at("set (")) {
    p.advance();
    definition(p);
  } else {
    p.expect_any("add set drop");
    subscribed_publications(p);
  }
}

}  // namespace sw::grammar
