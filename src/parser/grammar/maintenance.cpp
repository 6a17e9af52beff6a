// The commands that work on whole tables.
#include "parser/grammar/grammar.h"

namespace sw::grammar {
namespace {

ast::Vacuum::Table vacuumed_table(Parser& p) {
  return {relation_with_children(p), optional_name_list(p)};
}

ast::Vacuum vacuum_or_analyze(Parser& p, bool analyze_only) {
  ast::Vacuum result{.analyze_only = analyze_only};
  if (p.at("(")) {
    result.options = utility_options(p);
  } else if (analyze_only) {
    accept_flag(p, "verbose", result.options);
  } else {
    accept_flag(p, "full", result.options);
    accept_flag(p, "freeze", result.options);
    accept_flag(p, "verbose", result.options);
    accept_flag(p, "analyze", result.options);
  }
  if (!p.at_statement_end()) result.tables = list_of(p, vacuumed_table);
  return result;
}

}  // namespace

ast::Truncate truncate(Parser& p) {
  p.accept("table");
  return {.tables = list_of(p, relation_with_children),
          .restart_identity = !p.accept("continue identity") && p.accept("restart identity"),
          .cascade = cascade_clause(p)};
}

ast::Vacuum vacuum(Parser& p) { return vacuum_or_analyze(p, /*analyze_only=*/false); }

ast::Vacuum analyze(Parser& p) { return vacuum_or_analyze(p, /*analyze_only=*/true); }

ast::Reindex reindex(Parser& p) {
  using enum ast::Reindex::Kind;
  ast::Reindex result;
  if (p.at("(")) result.options = utility_options(p);
  result.kind = p.expect_choice<ast::Reindex::Kind>({
      {"index", kIndex},
      {"table", kTable},
      {"schema", kSchema},
      {"system", kSystem},
      {"database", kDatabase},
  });
  accept_flag(p, "concurrently", result.options);
  if (result.kind == kIndex || result.kind == kTable) {
    result.name = relation_name(p);
  } else if (result.kind == kSchema || !p.at_statement_end()) {
    result.name = simple_name(p);
  } else {
    p.refuse("REINDEX without the database's name", p.offset());
  }
  return result;
}

ast::Lock lock(Parser& p) {
  p.accept("table");
  ast::Lock result{.tables = list_of(p, relation_with_children)};
  if (p.accept("in")) {
    result.mode = p.expect_choice<LockMode>({
        {"access share mode", LockMode::kAccessShare},
        {"row share mode", LockMode::kRowShare},
        {"row exclusive mode", LockMode::kRowExclusive},
        {"share update exclusive mode", LockMode::kShareUpdateExclusive},
        {"share mode", LockMode::kShare},
        {"share row exclusive mode", LockMode::kShareRowExclusive},
        {"exclusive mode", LockMode::kExclusive},
        {"access exclusive mode", LockMode::kAccessExclusive},
    });
  }
  if (p.accept("nowait")) result.wait = LockWait::kNoWait;
  return result;
}

void cluster(Parser& p) {
  const bool has_options = p.at("(");
  if (has_options) {
    utility_options(p);
  } else {
    p.accept("verbose");
  }
  if (p.at_statement_end()) return;
  if (!has_options && p.at("on", 1)) {
    // The older form names the index first.
    name(p);
    p.advance();
    relation_name(p);
    return;
  }
  relation_name(p);
  if (p.accept("using")) name(p);
}

}  // namespace sw::grammar
