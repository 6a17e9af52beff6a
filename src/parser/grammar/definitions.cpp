// Collations, the parsers and templates of text search, and types other than enums, composites and
// domains. All are read and refused.
#include "parser/grammar/grammar.h"

namespace sw::grammar {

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

}  // namespace sw::grammar
