// SELECT, VALUES, TABLE and the set operations between them.
#include "base/stack_depth.h"
#include "parser/grammar/grammar.h"

namespace sw::grammar {
namespace {

// A query is large, and its rules recurse, so they pass it by pointer.
using QueryPtr = std::shared_ptr<ast::Select>;

ast::ExprPtr grouping_element(Parser& p) {
  using enum ast::GroupingSets::Kind;
  const Subtree subtree(p);
  const int offset = p.offset();
  if (p.accept("( )")) return make_expr(p, ast::Row(), offset);
  const auto kind = p.accept_choice<ast::GroupingSets::Kind>(
      {{"rollup (", kRollup}, {"cube (", kCube}, {"grouping sets (", kSets}});
  if (!kind) return expression(p);
  ast::GroupingSets sets{*kind, list_of(p, *kind == kSets ? grouping_element : expression)};
  p.expect(")");
  return make_expr(p, std::move(sets), offset);
}

// GROUP BY (a, b) means GROUP BY a, b, though GROUP BY ROW(a, b) does not.
void add_grouping_keys(const Parser& p, const ast::ExprList& elements, ast::ExprList& keys) {
  for (const ast::ExprPtr& element : elements) {
    const auto* row = element->as<ast::Row>();
    if (row && !row->fields.empty() && p.text()[static_cast<std::size_t>(element->offset)] == '(') {
      check_stack_depth();
      add_grouping_keys(p, row->fields, keys);
    } else {
      keys.push_back(element);
    }
  }
}

ast::Window window_definition(Parser& p) {
  std::string window_name = name(p);
  p.expect("as");
  ast::Window window = window_specification(p);
  window.name = std::move(window_name);
  return window;
}

void into_clause(Parser& p, IntoClause* into) {
  if (!p.accept("into")) return;
  ast::CreateTableAs table;
  // These words may also be the table's name.
  if (at_name(p, 1) || p.at("table", 1)) table.persistence = optional_persistence(p);
  p.accept("table");
  table.name = relation_name(p);
  if (into == nullptr) {
    p.reject(mistake("SELECT ... INTO is not allowed here", table.name.offset));
  } else {
    *into = std::move(table);
  }
}

void select_core(Parser& p, ast::SelectCore& core, IntoClause* into) {
  core.distinct = !p.accept("all") && p.accept("distinct");
  if (core.distinct && p.accept("on")) core.distinct_on = parenthesized(p, expressions);
  if (core.distinct || !at_target_end(p)) core.targets = list_of(p, target);
  into_clause(p, into);
  if (p.accept("from")) core.from = list_of(p, from_item);
  core.where = where_clause(p);
  if (p.accept("group by")) {
    core.has_distinct_sets = !p.accept("all") && p.accept("distinct");
    add_grouping_keys(p, list_of(p, grouping_element), core.group_by);
  }
  if (p.accept("having")) core.having = expression(p);
  if (p.accept("window")) core.windows = list_of(p, window_definition);
}

// TABLE t is SELECT * FROM t.
void whole_table(Parser& p, ast::SelectCore& core) {
  const Subtree subtree(p);
  core.targets.push_back({.expr = make_expr(p, ast::ColumnRef{.star = true}, -1)});
  core.from.push_back(std::make_shared<const ast::FromItem>(
      ast::FromItem{ast::TableRef{.name = relation_with_children(p)}}));
}

ast::ExprList values_row(Parser& p) { return parenthesized(p, expressions); }

QueryPtr query_body(Parser& p, ast::With with, int with_offset, IntoClause* into);

QueryPtr query_in_parentheses(Parser& p, IntoClause* into) {
  const Subtree subtree(p);
  p.expect("(");
  const int offset = p.offset();
  QueryPtr select = query_body(p, with_clause(p), offset, into);
  p.expect(")");
  return select;
}

QueryPtr set_operand(Parser& p, IntoClause* into) {
  if (p.at("(")) return query_in_parentheses(p, into);
  auto select = std::make_shared<ast::Select>();
  if (p.accept("values")) {
    select->body = ast::Values{list_of(p, values_row)};
  } else if (p.accept("table")) {
    whole_table(p, std::get<ast::SelectCore>(select->body));
  } else {
    p.expect("select");
    select_core(p, std::get<ast::SelectCore>(select->body), into);
  }
  return select;
}

// Starts after the operator's word.
template <typename Rule>
QueryPtr set_operation(Parser& p, ast::SetOperation::Kind kind, QueryPtr left, Rule right) {
  auto select = std::make_shared<ast::Select>();
  select->body = ast::SetOperation{.kind = kind,
                                   .all = !p.accept("distinct") && p.accept("all"),
                                   .left = std::move(left),
                                   .right = right(p, nullptr)};
  p.add_level();
  return select;
}

// INTERSECT binds more tightly than UNION and EXCEPT.
QueryPtr intersection(Parser& p, IntoClause* into) {
  const Subtree subtree(p);
  QueryPtr select = set_operand(p, into);
  while (p.accept("intersect")) {
    select = set_operation(p, ast::SetOperation::Kind::kIntersect, std::move(select), set_operand);
  }
  return select;
}

// The caller counts the level of the resulting node, since parentheses around it add none.
QueryPtr query_body(Parser& p, ast::With with, int with_offset, IntoClause* into) {
  using enum ast::SetOperation::Kind;
  QueryPtr select;
  {
    const Subtree subtree(p);
    select = intersection(p, into);
    while (const auto kind =
               p.accept_choice<ast::SetOperation::Kind>({{"union", kUnion}, {"except", kExcept}})) {
      select = set_operation(p, *kind, std::move(select), intersection);
    }
  }
  trailing_clauses(p, *select);
  if (!with.tables.empty()) {
    if (!select->with.tables.empty())
      throw mistake("multiple WITH clauses not allowed", with_offset);
    select->with = std::move(with);
  }
  return select;
}

}  // namespace

bool at_query(const Parser& p, std::size_t ahead) {
  return p.at_any("select with table (", ahead) || p.at("values (", ahead);
}

ast::Select query(Parser& p, IntoClause* into) {
  const Subtree subtree(p);
  const int offset = p.offset();
  return query_after(p, with_clause(p), offset, into);
}

ast::Select query_after(Parser& p, ast::With with, int with_offset, IntoClause* into) {
  const QueryPtr select = query_body(p, std::move(with), with_offset, into);
  p.add_level();
  return std::move(*select);
}

ast::SelectPtr parenthesized_query(Parser& p) {
  const Subtree subtree(p);
  QueryPtr select = query_in_parentheses(p, nullptr);
  p.add_level();
  return select;
}

bool at_target_end(const Parser& p, std::size_t ahead) {
  return p.at_any(", ) from into where group having window order limit", ahead) ||
         p.at_any("offset fetch for union intersect except on returning with", ahead) ||
         p.at_statement_end(ahead);
}

ast::Target target(Parser& p) {
  const Subtree subtree(p);
  ast::Target result{.offset = p.offset()};
  if (p.accept("*")) {
    result.expr = make_expr(p, ast::ColumnRef{.star = true}, result.offset);
  } else {
    result.expr = labelled_expression(p);
    if (p.accept("as") || (at_bare_label(p) && !at_json_format(p))) result.alias = label(p);
  }
  p.add_level();
  return result;
}

ast::ExprPtr where_clause(Parser& p) { return p.accept("where") ? expression(p) : nullptr; }

}  // namespace sw::grammar
