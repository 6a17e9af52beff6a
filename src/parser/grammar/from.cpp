// The items of a FROM clause, and joins.
#include "parser/grammar/grammar.h"

namespace sw::grammar {
namespace {

// Until it is finished, a join in parentheses may still get an alias.
using OpenFromItem = std::shared_ptr<ast::FromItem>;

template <typename Node>
OpenFromItem make_item(Parser& p, Node node) {
  p.add_level();
  auto item = std::make_shared<ast::FromItem>();
  item->node = std::move(node);
  return item;
}

bool at_bare_alias(const Parser& p) { return at_name(p) && !at_json_format(p); }

ast::Alias alias_clause(Parser& p) {
  if (!p.accept("as") && !at_bare_alias(p)) return {};
  return {.name = name(p), .columns = optional_name_list(p)};
}

OpenFromItem table_item(Parser& p) {
  ast::TableRef table{.name = relation_with_children(p), .alias = alias_clause(p)};
  if (const int offset = p.offset(); p.accept("tablesample")) {
    p.refuse("TABLESAMPLE", offset);
    plain_call(p);
    if (p.accept("repeatable")) parenthesized(p, expression);
  }
  return make_item(p, std::move(table));
}

OpenFromItem subquery_item(Parser& p, bool lateral) {
  return make_item(p, ast::SubqueryRef{parenthesized_query(p), alias_clause(p), lateral});
}

ast::FunctionRef::Column function_column(Parser& p) {
  ast::FunctionRef::Column column{.name = name(p), .type = type_name(p)};
  if (const auto collation = collate_clause(p)) {
    p.refuse("COLLATE in a column definition list", collation->offset);
  }
  return column;
}

void rows_from_call(Parser& p, ast::FunctionRef& function) {
  function.calls.push_back(plain_call(p));
  function.call_definitions.emplace_back();
  if (p.accept("as")) function.call_definitions.back() = parenthesized_list_of(p, function_column);
}

void function_alias_clause(Parser& p, ast::FunctionRef& function) {
  if (!p.accept("as") && !at_bare_alias(p)) return;
  if (!p.at("(")) function.alias.name = name(p);
  if (!p.at("(")) return;
  if (!function.alias.name.empty() && p.at_any(", )", 2)) {
    function.alias.columns = name_list(p);
  } else {
    function.column_definitions = parenthesized_list_of(p, function_column);
  }
}

OpenFromItem function_item(Parser& p, bool lateral) {
  ast::FunctionRef function{.lateral = lateral};
  if (const int offset = p.offset(); p.accept("xmltable (")) {
    p.refuse_parenthesized("XMLTABLE", offset);
  } else if (p.accept("rows from")) {
    each_in_parentheses(p, [&](Parser&) { rows_from_call(p, function); });
  } else {
    function.calls = {plain_call(p)};
  }
  function.with_ordinality = p.at("with ordinality") && p.accept("with ordinality");
  function_alias_clause(p, function);
  return make_item(p, std::move(function));
}

OpenFromItem joined_items(Parser& p);

OpenFromItem parenthesized_join(Parser& p) {
  p.expect("(");
  OpenFromItem item = joined_items(p);
  auto* join = std::get_if<ast::Join>(&item->node);
  if (join == nullptr || !join->alias.name.empty()) p.fail();
  p.expect(")");
  join->alias = alias_clause(p);
  return item;
}

OpenFromItem single_item(Parser& p) {
  const Subtree subtree(p);
  const bool lateral = p.accept("lateral");
  if (p.at("(")) {
    return lateral || p.peek().opens_query ? subquery_item(p, lateral) : parenthesized_join(p);
  }
  const bool is_function = lateral || at_call(p) || p.at("rows from") || p.at("xmltable (");
  return is_function ? function_item(p, lateral) : table_item(p);
}

ast::Join::Kind join_kind(Parser& p) {
  using enum ast::Join::Kind;
  const auto outer =
      p.accept_choice<ast::Join::Kind>({{"left", kLeft}, {"right", kRight}, {"full", kFull}});
  if (outer) {
    p.accept("outer");
  } else {
    p.accept("inner");
  }
  p.expect("join");
  return outer.value_or(kInner);
}

void join_condition(Parser& p, ast::Join& join) {
  if (p.accept("on")) {
    join.on = expression(p);
    return;
  }
  p.expect("using");
  join.using_columns = name_list(p);
  if (const int offset = p.offset(); p.accept("as")) {
    p.refuse("an alias for JOIN ... USING", offset);
    name(p);
  }
}

OpenFromItem join_with(Parser& p, OpenFromItem left) {
  ast::Join join{.left = std::move(left)};
  const bool is_cross = p.accept("cross join");
  join.natural = !is_cross && p.accept("natural");
  if (!is_cross) join.kind = join_kind(p);
  if (is_cross || join.natural) {
    join.right = single_item(p);
  } else {
    // Until its condition comes, further joins belong to the right side.
    join.right = joined_items(p);
    join_condition(p, join);
  }
  return make_item(p, std::move(join));
}

OpenFromItem joined_items(Parser& p) {
  const Subtree subtree(p);
  OpenFromItem item = single_item(p);
  while (p.at_any("join inner left right full cross natural")) item = join_with(p, std::move(item));
  return item;
}

}  // namespace

ast::FromItemPtr from_item(Parser& p) { return joined_items(p); }

}  // namespace sw::grammar
