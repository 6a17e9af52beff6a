// Collations, extended statistics, the objects of text search, and types other than enums,
// composites and domains. All are read and refused.
#include "parser/grammar/grammar.h"

namespace sw::grammar {
namespace {

void mapped_token_types(Parser& p) {
  p.expect("for");
  each_of(p, name);
}

}  // namespace

void create_other_type(Parser& p) {
  if (p.accept("as range")) {
    p.refuse("CREATE TYPE ... AS RANGE");
    definition(p);
  } else {
    p.refuse("defining a base type");
    if (p.at("(")) definition(p);
  }
}

void alter_other_type(Parser& p) {
  p.expect("set");
  p.refuse("altering a base type");
  definition(p);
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

void create_search_object(Parser& p) {
  object_name(p);
  definition(p);
}

void alter_search_dictionary(Parser& p) {
  object_name(p);
  if (!accept_relocation(p)) definition(p);
}

void alter_search_configuration(Parser& p) {
  object_name(p);
  if (accept_relocation(p)) return;
  if (p.accept("drop mapping")) {
    p.accept("if exists");
    return mapped_token_types(p);
  }
  const bool adds = p.expect_choice<bool>({{"add mapping", true}, {"alter mapping", false}});
  if (adds || !p.at("replace")) mapped_token_types(p);
  if (!adds && p.accept("replace")) {
    object_name(p);
    p.expect("with");
    object_name(p);
  } else {
    p.expect("with");
    each_of(p, object_name);
  }
}

}  // namespace sw::grammar
