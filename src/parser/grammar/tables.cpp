// CREATE TABLE, CREATE TABLE AS and CREATE VIEW.
#include "parser/grammar/grammar.h"

namespace sw::grammar {
namespace {

ast::LikeTable like_table(Parser& p) {
  ast::LikeTable like{.table = relation_name(p)};
  while (const auto included = p.accept_choice<bool>({{"including", true}, {"excluding", false}})) {
    // These are only ever kept for dumps, and are not copied.
    if (p.accept_any("compression statistics storage")) continue;
    if (p.accept("all")) {
      like.comments = like.constraints = like.defaults = *included;
      like.generated = like.identity = like.indexes = *included;
      continue;
    }
    *p.expect_choice<bool*>({
        {"comments", &like.comments},
        {"constraints", &like.constraints},
        {"defaults", &like.defaults},
        {"generated", &like.generated},
        {"identity", &like.identity},
        {"indexes", &like.indexes},
    }) = *included;
  }
  return like;
}

decltype(ast::CreateTable::elements)::value_type table_element(Parser& p) {
  if (p.accept("like")) return like_table(p);
  if (at_table_constraint(p)) return table_constraint(p);
  return column_definition(p);
}

// A column of such a table has its type already.
void derived_table_element(Parser& p) {
  if (at_table_constraint(p)) {
    table_constraint(p);
    return;
  }
  ast::ColumnDefinition column{.name = name(p)};
  p.accept("with options");
  column_clauses(p, column);
}

void access_method_clause(Parser& p) {
  if (const int offset = p.offset(); p.accept("using") && name(p) != "heap") {
    p.refuse("a table access method other than heap", offset);
  }
}

// Returns false for WITH NO DATA.
bool with_data_clause(Parser& p) { return p.accept("with data") || !p.accept("with no data"); }

template <typename Table>
void storage_clauses(Parser& p, Table& table) {
  access_method_clause(p);
  // No table has OIDs.
  if (!p.accept("without oids")) table.options = storage_parameters_clause(p);
  if (p.accept("on commit")) {
    table.on_commit = p.expect_choice<ast::OnCommit>({
        {"drop", ast::OnCommit::kDrop},
        {"delete rows", ast::OnCommit::kDeleteRows},
        {"preserve rows", ast::OnCommit::kPreserveRows},
    });
  }
  tablespace_clause(p);
}

// What follows the table's name.
ast::CreateTableAs create_table_as(Parser& p, ast::CreateTableAs table) {
  table.columns = optional_name_list(p);
  storage_clauses(p, table);
  p.expect("as");
  if (const int offset = p.offset(); p.accept("execute")) {
    p.refuse("CREATE TABLE AS EXECUTE", offset);
    execute(p);
  } else {
    table.query = shared({query(p)});
  }
  table.with_data = with_data_clause(p);
  return table;
}

ast::CreateTableAs new_table(Parser& p, ast::Persistence persistence) {
  const bool if_not_exists = p.accept("if not exists");
  return {.name = relation_name(p), .persistence = persistence, .if_not_exists = if_not_exists};
}

ast::SelectPtr view_query(Parser& p) {
  IntoClause into;
  auto select = std::make_shared<const ast::Select>(query(p, &into));
  if (into) p.refuse("SELECT INTO in a view");
  return select;
}

// OF a type, or PARTITION OF a table.
bool accept_derived_table(Parser& p) {
  const int offset = p.offset();
  const bool is_partition = p.accept("partition of");
  if (!is_partition && !p.accept("of")) return false;
  p.refuse(is_partition ? "partitioning" : "CREATE TABLE ... OF", offset);
  is_partition ? relation_name(p) : object_name(p);
  if (p.at("(")) each_in_parentheses(p, derived_table_element);
  if (is_partition) partition_bound(p);
  partition_by_clause(p);
  ast::CreateTable table;
  storage_clauses(p, table);
  return true;
}

}  // namespace

ast::Persistence optional_persistence(Parser& p) {
  if (p.accept("unlogged")) return ast::Persistence::kUnlogged;
  // As in PostgreSQL, GLOBAL and LOCAL mean nothing.
  if (p.accept_any("global local") && !p.at_any("temporary temp")) p.fail();
  return p.accept_any("temporary temp") ? ast::Persistence::kTemporary
                                        : ast::Persistence::kPermanent;
}

ast::Statement create_table(Parser& p, ast::Persistence persistence) {
  ast::CreateTableAs head = new_table(p, persistence);
  if (accept_derived_table(p)) return {};
  const bool lists_only_names = at_name(p, 1) && p.at_any(", )", 2);
  if (!p.at("(") || lists_only_names) return {create_table_as(p, std::move(head))};

  ast::CreateTable table{.name = std::move(head.name),
                         .persistence = persistence,
                         .if_not_exists = head.if_not_exists};
  if (!p.accept("( )")) table.elements = parenthesized_list_of(p, table_element);
  if (const int inherits_offset = p.offset(); p.accept("inherits")) {
    p.refuse("table inheritance", inherits_offset);
    parenthesized_list_of(p, relation_name);
  }
  partition_by_clause(p);
  storage_clauses(p, table);
  return {std::move(table)};
}

ast::CreateTableAs explained_create_table(Parser& p, ast::Persistence persistence) {
  return create_table_as(p, new_table(p, persistence));
}

ast::CreateView create_view(Parser& p, ast::Persistence persistence, bool or_replace) {
  ast::CreateView view{.name = relation_name(p),
                       .persistence = persistence,
                       .or_replace = or_replace,
                       .columns = optional_name_list(p)};
  view.options = storage_parameters_clause(p);
  p.expect("as");
  view.query = view_query(p);
  if (const int offset = p.offset(); p.accept("with")) {
    const bool is_local = !p.accept("cascaded") && p.accept("local");
    p.expect("check option");
    view.options.push_back(
        {.name = "check_option", .value = is_local ? "local" : "cascaded", .offset = offset});
  }
  return view;
}

ast::CreateMaterializedView create_materialized_view(Parser& p, ast::Persistence persistence) {
  if (persistence == ast::Persistence::kUnlogged) {
    p.reject(SqlError(SqlState::kFeatureNotSupported, "materialized views cannot be unlogged"));
  }
  ast::CreateMaterializedView view{.if_not_exists = p.accept("if not exists")};
  view.name = relation_name(p);
  view.columns = optional_name_list(p);
  access_method_clause(p);
  view.options = storage_parameters_clause(p);
  tablespace_clause(p);
  p.expect("as");
  view.query = view_query(p);
  view.with_data = with_data_clause(p);
  return view;
}

ast::RefreshMaterializedView refresh_materialized_view(Parser& p) {
  return {p.accept("concurrently"), relation_name(p), with_data_clause(p)};
}

}  // namespace sw::grammar
