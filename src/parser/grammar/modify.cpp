// INSERT, UPDATE, DELETE and MERGE.
#include "parser/grammar/grammar.h"

namespace sw::grammar {
namespace {

ast::TableRef modified_table(Parser& p) {
  ast::TableRef table{.name = relation_with_children(p)};
  if (p.accept("as") || (at_name(p) && !p.at("set"))) table.alias.name = name(p);
  return table;
}

ast::ColumnTarget column_target(Parser& p) {
  const int offset = p.offset();
  return {.name = name(p), .steps = indirection(p), .offset = offset};
}

ast::Assignment assignment(Parser& p) {
  ast::Assignment result{.parenthesized = p.at("(")};
  if (result.parenthesized) {
    result.columns = parenthesized_list_of(p, column_target);
  } else {
    result.columns.push_back(column_target(p));
  }
  p.expect("=");
  result.value = expression(p);
  return result;
}

std::vector<ast::Assignment> assignments(Parser& p) {
  p.expect("set");
  return list_of(p, assignment);
}

ast::Returning::Alias returning_alias(Parser& p) {
  ast::Returning::Alias alias{.is_old = p.at("old"), .offset = p.offset()};
  p.expect_any("old new");
  p.expect("as");
  alias.name = name(p);
  return alias;
}

ast::Returning returning_clause(Parser& p) {
  ast::Returning clause;
  if (!p.accept("returning")) return clause;
  if (p.accept("with")) clause.aliases = parenthesized_list_of(p, returning_alias);
  clause.targets = list_of(p, target);
  return clause;
}

ast::Overriding overriding_clause(Parser& p) {
  using enum ast::Overriding;
  if (!p.accept("overriding")) return kNone;
  return p.expect_choice<ast::Overriding>(
      {{"user value", kUserValue}, {"system value", kSystemValue}});
}

void refuse_do_select(Parser& p, int offset) {
  p.refuse("ON CONFLICT DO SELECT", offset);
  ast::Select clauses;
  trailing_clauses(p, clauses);
  where_clause(p);
}

std::optional<ast::OnConflict> on_conflict_clause(Parser& p) {
  ast::OnConflict clause{.offset = p.offset()};
  if (!p.accept("on conflict")) return std::nullopt;
  if (p.accept("on constraint")) {
    clause.constraint = name(p);
  } else if (p.at("(")) {
    clause.keys = parenthesized_list_of(p, index_element);
    clause.index_predicate = where_clause(p);
  }
  p.expect("do");
  if (p.accept("update")) {
    clause.action = ast::OnConflict::Action::kUpdate;
    clause.assignments = assignments(p);
    clause.where = where_clause(p);
  } else if (p.accept("select")) {
    refuse_do_select(p, clause.offset);
  } else {
    p.expect("nothing");
  }
  return clause;
}

ast::Statement insert(Parser& p, ast::With with) {
  ast::Insert node{.with = std::move(with), .table = {.name = relation_name(p)}};
  if (p.accept("as")) node.table.alias.name = name(p);
  if (!p.accept("default values")) {
    if (p.at("(") && !at_query(p, 1)) node.columns = parenthesized_list_of(p, column_target);
    node.overriding = overriding_clause(p);
    node.source = std::make_shared<const ast::Select>(query(p));
  }
  node.on_conflict = on_conflict_clause(p);
  node.returning = returning_clause(p);
  return {std::move(node)};
}

// What follows the FROM or USING clause.
template <typename Write>
ast::Statement searched_write(Parser& p, Write write) {
  if (p.accept("where current of")) {
    write.cursor = name(p);
  } else {
    write.where = where_clause(p);
  }
  write.returning = returning_clause(p);
  return {std::move(write)};
}

ast::Statement update(Parser& p, ast::With with) {
  ast::Update node{.with = std::move(with), .table = modified_table(p)};
  node.assignments = assignments(p);
  if (p.accept("from")) node.from = list_of(p, from_item);
  return searched_write(p, std::move(node));
}

ast::Statement delete_from(Parser& p, ast::With with) {
  ast::Delete node{.with = std::move(with), .table = modified_table(p)};
  if (p.accept("using")) node.from = list_of(p, from_item);
  return searched_write(p, std::move(node));
}

void merge_insert(Parser& p, ast::MergeClause& clause) {
  if (p.accept("default values")) return;
  if (p.at("(")) clause.columns = parenthesized_list_of(p, column_target);
  clause.overriding = overriding_clause(p);
  p.expect("values");
  clause.values = parenthesized(p, expressions);
}

ast::MergeClause::Match merge_match(Parser& p) {
  using enum ast::MergeClause::Match;
  if (p.accept("when matched")) return kBoth;
  p.expect("when not matched");
  if (!p.accept("by") || p.accept_word("target")) return kSourceOnly;
  if (!p.accept_word("source")) p.fail();
  return kTargetOnly;
}

ast::MergeClause merge_clause(Parser& p) {
  using enum ast::MergeClause::Action;
  ast::MergeClause clause{.match = merge_match(p)};
  const bool has_target_row = clause.match != ast::MergeClause::Match::kSourceOnly;
  if (p.accept("and")) clause.condition = expression(p);
  p.expect("then");
  if (has_target_row && p.accept("update")) {
    clause.action = kUpdate;
    clause.assignments = assignments(p);
  } else if (has_target_row && p.accept("delete")) {
    clause.action = kDelete;
  } else if (!has_target_row && p.accept("insert")) {
    clause.action = kInsert;
    merge_insert(p, clause);
  } else {
    p.expect("do nothing");
  }
  return clause;
}

ast::Statement merge(Parser& p, ast::With with) {
  ast::Merge node{.with = std::move(with), .table = modified_table(p)};
  p.expect("using");
  node.source = from_item(p);
  p.expect("on");
  node.on = expression(p);
  do {
    node.clauses.push_back(merge_clause(p));
  } while (p.at("when"));
  node.returning = returning_clause(p);
  return {std::move(node)};
}

}  // namespace

ast::Statement data_statement(Parser& p, IntoClause* into) {
  using Rule = ast::Statement (*)(Parser&, ast::With);
  const Subtree subtree(p);
  const int offset = p.offset();
  ast::With with = with_clause(p);
  const std::optional<Rule> rule = p.accept_choice<Rule>({
      {"insert into", insert},
      {"update", update},
      {"delete from", delete_from},
      {"merge into", merge},
  });
  if (!rule) return {query_after(p, std::move(with), offset, into)};
  ast::Statement statement = (*rule)(p, std::move(with));
  p.add_level();
  return statement;
}

ast::Statement data_statement_or_select_into(Parser& p) {
  IntoClause into;
  ast::Statement statement = data_statement(p, &into);
  if (!into) return statement;
  into->query = shared(std::move(statement));
  return {std::move(*into)};
}

}  // namespace sw::grammar
