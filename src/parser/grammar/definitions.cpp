// Collations, extended statistics, the parsers and templates of text search, and types other than
// enums and domains. All are read and refused.
#include "parser/grammar/grammar.h"

namespace sw::grammar {
namespace {

void composite_attribute(Parser& p) {
  name(p);
  type_name(p);
  collate_clause(p);
}

void attribute_action(Parser& p) {
  if (p.accept("add attribute")) {
    composite_attribute(p);
  } else if (p.accept("drop attribute")) {
    p.accept("if exists");
    name(p);
  } else {
    p.expect("alter attribute");
    name(p);
    if (!p.accept("set data type")) p.expect("type");
    type_name(p);
    collate_clause(p);
  }
  cascade_clause(p);
}

}  // namespace

void create_other_type(Parser& p) {
  if (p.accept("as range")) {
    p.refuse("CREATE TYPE ... AS RANGE");
    definition(p);
  } else if (p.accept("as")) {
    p.refuse("CREATE TYPE ... AS (...)");
    if (!p.accept("( )")) each_in_parentheses(p, composite_attribute);
  } else {
    p.refuse("defining a base type");
    if (p.at("(")) definition(p);
  }
}

void alter_other_type(Parser& p) {
  if (p.accept("set")) {
    p.refuse("altering a base type");
    definition(p);
    return;
  }
  p.refuse("altering a composite type");
  if (!p.accept("rename attribute")) return each_of(p, attribute_action);
  name(p);
  p.expect("to");
  name(p);
  cascade_clause(p);
}

void create_collation(Parser& p) {
  p.accept("if not exists");
  object_name(p);
  if (p.accept("from")) {
    object_name(p);
  } else {
    definition(p);
  }
}

void alter_collation(Parser& p) {
  object_name(p);
  if (!accept_relocation(p)) p.expect("refresh version");
}

void create_statistics(Parser& p) {
  if (p.accept("if not exists") || at_name(p)) object_name(p);
  optional_name_list(p);
  p.expect("on");
  each_of(p, column_or_expression);
  p.expect("from");
  each_of(p, from_item);
}

void alter_statistics(Parser& p) {
  const bool if_exists = p.accept("if exists");
  object_name(p);
  if (!if_exists && accept_relocation(p)) return;
  p.expect("set statistics");
  statistics_target(p);
}

void create_search_object(Parser& p) {
  object_name(p);
  definition(p);
}

}  // namespace sw::grammar
