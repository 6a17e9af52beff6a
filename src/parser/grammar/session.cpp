// EXPLAIN, prepared statements, DISCARD and notifications.
#include "parser/grammar/grammar.h"

namespace sw::grammar {
namespace {

ast::Statement explained_statement(Parser& p) {
  if (p.accept("execute")) return {execute(p)};
  if (p.accept("declare")) return {declare_cursor(p)};
  if (p.at("refresh")) {
    missing_statement(p);
    return {};
  }
  if (!p.accept("create")) return data_statement_or_select_into(p);
  const ast::Persistence persistence = optional_persistence(p);
  if (p.accept("table")) return {explained_create_table(p, persistence)};
  if (persistence == ast::Persistence::kTemporary || !p.at("materialized")) p.fail();
  create_missing_object(p);
  return {};
}

}  // namespace

ast::Explain explain(Parser& p) {
  ast::Explain result;
  if (p.at("(") && !at_query(p, 1)) {
    result.options = utility_options(p);
  } else {
    accept_flag(p, "analyze", result.options);
    accept_flag(p, "verbose", result.options);
  }
  result.statement = shared(explained_statement(p));
  return result;
}

ast::Prepare prepare(Parser& p) {
  if (p.token(1).is_string() && p.accept("transaction")) {
    string_constant(p);
    p.refuse("two-phase commit");
    return {};
  }
  ast::Prepare result{.name = name(p)};
  if (p.at("(")) result.parameter_types = parenthesized_list_of(p, type_name);
  p.expect("as");
  result.statement = shared(data_statement_or_select_into(p));
  return result;
}

ast::Execute execute(Parser& p) {
  return {name(p), p.at("(") ? parenthesized(p, expressions) : ast::ExprList()};
}

ast::Deallocate deallocate(Parser& p) {
  // PREPARE is optional, and may itself be the name.
  if (!p.at_statement_end(1)) p.accept("prepare");
  return {p.accept("all") ? "" : name(p)};
}

ast::Discard discard(Parser& p) {
  using enum ast::Discard::Kind;
  return {p.expect_choice<ast::Discard::Kind>({
      {"all", kAll},
      {"plans", kPlans},
      {"sequences", kSequences},
      {"temp", kTemporary},
      {"temporary", kTemporary},
  })};
}

ast::Listen listen(Parser& p) { return {name(p)}; }

ast::Unlisten unlisten(Parser& p) { return {p.accept("*") ? "" : name(p)}; }

ast::Notify notify(Parser& p) { return {name(p), p.accept(",") ? string_constant(p) : ""}; }

}  // namespace sw::grammar
