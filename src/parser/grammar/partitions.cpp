// The clauses of partitioned tables and of their partitions, which are read and refused.
#include "parser/grammar/grammar.h"

namespace sw::grammar {
namespace {

void partition_key(Parser& p) {
  column_or_expression(p);
  collate_clause(p);
  if (at_name(p)) object_name(p);
}

// MODULUS 4 or REMAINDER 1.
void hash_bound(Parser& p) {
  unreserved_word(p);
  integer(p);
}

}  // namespace

void partition_by_clause(Parser& p) {
  const int offset = p.offset();
  if (!p.accept("partition by")) return;
  p.refuse("partitioning", offset);
  name(p);
  each_in_parentheses(p, partition_key);
}

void partition_bound(Parser& p) {
  if (p.accept("default")) return;
  p.expect("for values");
  if (p.accept("with")) {
    each_in_parentheses(p, hash_bound);
  } else if (p.accept("in")) {
    parenthesized(p, expressions);
  } else {
    p.expect("from");
    parenthesized(p, expressions);
    p.expect("to");
    parenthesized(p, expressions);
  }
}

bool accept_partition_action(Parser& p, ast::ObjectKind kind) {
  const int offset = p.offset();
  const bool is_table = kind == ast::ObjectKind::kTable;
  if ((is_table || kind == ast::ObjectKind::kIndex) && p.accept("attach partition")) {
    p.refuse("partitioning", offset);
    relation_name(p);
    if (is_table) partition_bound(p);
    return true;
  }
  if (!is_table || !p.accept("detach partition")) return false;
  p.refuse("partitioning", offset);
  relation_name(p);
  p.accept_any("concurrently finalize");
  return true;
}

}  // namespace sw::grammar
