// The clauses around a query's body: WITH, ORDER BY, LIMIT, OFFSET and FOR UPDATE.
#include <algorithm>

#include "parser/grammar/grammar.h"

namespace sw::grammar {
namespace {

void refuse_search_and_cycle(Parser& p) {
  if (const int offset = p.offset(); p.accept("search")) {
    p.refuse("SEARCH", offset);
    p.expect_any("depth breadth");
    p.expect("first by");
    list_of(p, name);
    p.expect("set");
    name(p);
  }
  if (const int offset = p.offset(); p.accept("cycle")) {
    p.refuse("CYCLE", offset);
    list_of(p, name);
    p.expect("set");
    name(p);
    if (p.accept("to")) {
      operand(p);
      p.expect("default");
      operand(p);
    }
    p.expect("using");
    name(p);
  }
}

ast::CommonTable common_table(Parser& p) {
  using enum ast::CommonTable::Materialize;
  const Subtree subtree(p);
  const int offset = p.offset();
  ast::CommonTable table{.name = name(p), .columns = optional_name_list(p), .offset = offset};
  p.expect("as");
  table.materialize = p.accept_choice<ast::CommonTable::Materialize>(
                           {{"materialized", kAlways}, {"not materialized", kNever}})
                          .value_or(kDefault);
  p.expect("(");
  table.query = shared(data_statement(p, nullptr));
  p.expect(")");
  refuse_search_and_cycle(p);
  p.add_level();
  return table;
}

ast::SortItem sort_item(Parser& p) {
  ast::SortItem item{.expr = expression(p)};
  if (const int offset = p.offset(); p.accept("using")) {
    p.refuse("ORDER BY ... USING", offset);
    if (!at_operator(p) && !p.at("operator")) p.fail();
    operator_name(p);
  } else {
    item.direction = optional_direction(p);
  }
  item.nulls = optional_nulls_order(p);
  return item;
}

// The count of FETCH FIRST, or of OFFSET with ROWS.
ast::ExprPtr row_count(Parser& p) {
  const Subtree subtree(p);
  const int offset = p.offset();
  if (p.accept("-")) return negation(p, number_literal(p), offset);
  if (!p.accept("+")) return operand(p);
  return make_expr(
      p, ast::Operator{.name = {.name = "+", .offset = offset}, .right = number_literal(p)},
      offset);
}

ast::ExprPtr offset_value(Parser& p) {
  const Subtree subtree(p);
  const bool is_signed_count = p.at_any("+ -") && p.token(1).is_number() && p.at_any("row rows", 2);
  const bool has_prefix = at_operator(p) || p.at("operator (") || p.at_any("not default");
  if (has_prefix && !is_signed_count) return expression(p);
  ast::ExprPtr count = row_count(p);
  return p.accept_any("row rows") ? count : expression_after(p, std::move(count));
}

struct Limit {
  ast::ExprPtr count;
  int count_at = -1;
  ast::ExprPtr skipped;
  int skipped_at = -1;
  bool with_ties = false;
};

void limit_count(Parser& p, Limit& limit) {
  const Subtree subtree(p);
  const int offset = p.offset();
  if (p.accept("limit")) {
    limit.count_at = p.offset();
    limit.count = p.accept("all") ? make_expr(p, ast::Literal(), limit.count_at) : expression(p);
    if (!p.accept(",")) return;
    expression(p);
    throw mistake("LIMIT #,# syntax is not supported", offset)
        .hint("Use separate LIMIT and OFFSET clauses.");
  }
  p.expect("fetch");
  p.expect_any("first next");
  if (p.at_any("row rows") && p.at_any("only with", 1)) {
    limit.count = make_expr(p, ast::Literal{LiteralKind::kInt4, "1"}, -1);
  } else {
    limit.count_at = p.offset();
    limit.count = row_count(p);
  }
  p.expect_any("row rows");
  limit.with_ties = p.expect_choice<bool>({{"only", false}, {"with ties", true}});
}

Limit limit_clause(Parser& p) {
  Limit limit;
  while (true) {
    if (!limit.count && p.at_any("limit fetch")) {
      limit_count(p, limit);
    } else if (!limit.skipped && p.accept("offset")) {
      limit.skipped_at = p.offset();
      limit.skipped = offset_value(p);
    } else {
      return limit;
    }
  }
}

void locking_clause(Parser& p, std::vector<ast::LockingClause>& clauses) {
  using enum ast::LockingClause::Wait;
  if (p.accept("for read only")) return;
  while (p.accept("for")) {
    ast::LockingClause clause{.mode = p.expect_choice<RowLockMode>({
                                  {"update", RowLockMode::kUpdate},
                                  {"no key update", RowLockMode::kNoKeyUpdate},
                                  {"share", RowLockMode::kShare},
                                  {"key share", RowLockMode::kKeyShare},
                              })};
    if (p.accept("of")) clause.tables = list_of(p, relation_name);
    clause.wait = p.accept_choice<ast::LockingClause::Wait>(
                       {{"nowait", kNoWait}, {"skip locked", kSkipLocked}})
                      .value_or(kWait);
    clauses.push_back(std::move(clause));
  }
}

// A query in parentheses may already have some of these clauses.
void add_limit(Limit limit, ast::Select& select) {
  if (limit.skipped) {
    if (select.offset) throw mistake("multiple OFFSET clauses not allowed", limit.skipped_at);
    select.offset = std::move(limit.skipped);
  }
  if (limit.count) {
    if (select.limit) throw mistake("multiple LIMIT clauses not allowed", limit.count_at);
    select.limit = std::move(limit.count);
  }
  if (select.with_ties && limit.skipped_at >= 0)
    throw mistake("multiple limit options not allowed");
  if (!limit.with_ties) return;
  select.with_ties = true;
  if (select.order_by.empty())
    throw mistake("WITH TIES cannot be specified without ORDER BY clause");
  if (std::ranges::count(select.locking, ast::LockingClause::Wait::kSkipLocked,
                         &ast::LockingClause::wait) > 0) {
    throw mistake("SKIP LOCKED and WITH TIES options cannot be used together");
  }
}

}  // namespace

ast::With with_clause(Parser& p) {
  if (!p.accept("with")) return {};
  // The word may also be the first query's name.
  const bool recursive = !p.at_any("as (", 1) && p.accept("recursive");
  return {.tables = list_of(p, common_table), .recursive = recursive};
}

std::vector<ast::SortItem> order_by_clause(Parser& p) {
  if (!p.accept("order by")) return {};
  return list_of(p, sort_item);
}

ast::SortDirection optional_direction(Parser& p) {
  if (p.accept("asc")) return ast::SortDirection::kAscending;
  return p.accept("desc") ? ast::SortDirection::kDescending : ast::SortDirection::kDefault;
}

ast::NullsOrder optional_nulls_order(Parser& p) {
  if (!p.at("nulls") || !p.at_any("first last", 1)) return ast::NullsOrder::kDefault;
  return p.expect_choice<ast::NullsOrder>(
      {{"nulls first", ast::NullsOrder::kFirst}, {"nulls last", ast::NullsOrder::kLast}});
}

void trailing_clauses(Parser& p, ast::Select& select) {
  const int first_key_at = p.peek(2).offset;
  std::vector<ast::SortItem> order = order_by_clause(p);
  const bool locks_first = p.at("for");
  locking_clause(p, select.locking);
  Limit limit = limit_clause(p);
  if (!locks_first) locking_clause(p, select.locking);

  if (!order.empty()) {
    if (!select.order_by.empty())
      throw mistake("multiple ORDER BY clauses not allowed", first_key_at);
    select.order_by = std::move(order);
  }
  add_limit(std::move(limit), select);
}

}  // namespace sw::grammar
