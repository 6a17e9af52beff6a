// CREATE INDEX, and the keys that constraints and ON CONFLICT share with it.
#include "parser/grammar/grammar.h"

namespace sw::grammar {
namespace {

std::string included_column(Parser& p) {
  ast::IndexElement element = index_element(p);
  if (element.expr) p.refuse("an expression in INCLUDE");
  if (element.collation || element.operator_class ||
      element.direction != ast::SortDirection::kDefault ||
      element.nulls != ast::NullsOrder::kDefault) {
    p.reject(
        SqlError(SqlState::kInvalidObjectDefinition,
                 "including column does not support a collation, an operator class or an order"));
  }
  return std::move(element.column);
}

}  // namespace

ast::IndexElement column_or_expression(Parser& p) {
  ast::IndexElement element;
  if (p.at("(")) {
    element.expr = parenthesized(p, expression);
  } else if (at_call(p) || (at_name(p) && p.at_any(". [", 1))) {
    element.expr = plain_call(p);
  } else {
    element.column = name(p);
  }
  return element;
}

ast::IndexElement index_element(Parser& p) {
  ast::IndexElement element = column_or_expression(p);
  if (p.accept("collate")) element.collation = object_name(p);
  if (at_name(p)) {
    element.operator_class = object_name(p);
    if (p.at("(")) {
      p.refuse("an option of an operator class", p.offset());
      storage_parameters(p);
    }
  }
  element.direction = optional_direction(p);
  element.nulls = optional_nulls_order(p);
  return element;
}

bool nulls_not_distinct_clause(Parser& p) {
  return !p.accept("nulls distinct") && p.accept("nulls not distinct");
}

ast::CreateIndex create_index(Parser& p, bool unique) {
  ast::CreateIndex index{.unique = unique,
                         .concurrently = p.accept("concurrently"),
                         .if_not_exists = p.accept("if not exists")};
  if (index.if_not_exists || !p.at("on")) index.name = name(p);
  p.expect("on");
  index.table = relation_with_children(p);
  index.method = p.accept("using") ? name(p) : "btree";
  index.keys = parenthesized_list_of(p, index_element);
  if (p.accept("include")) index.include = parenthesized_list_of(p, included_column);
  index.nulls_not_distinct = nulls_not_distinct_clause(p);
  index.options = storage_parameters_clause(p);
  tablespace_clause(p);
  index.where = where_clause(p);
  return index;
}

}  // namespace sw::grammar
