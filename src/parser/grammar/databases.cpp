// CREATE, ALTER and DROP DATABASE.
#include "parser/grammar/grammar.h"

namespace sw::grammar {
namespace {

ast::Option database_option(Parser& p) {
  ast::Option option{.offset = p.offset()};
  if (p.accept("connection limit")) {
    option.name = "connection_limit";
  } else if (at_identifier(p) || p.at_any("encoding location owner tablespace template")) {
    option.name = label(p);
  } else {
    p.fail();
  }
  p.accept("=");
  if (!p.accept("default")) option.value = option_value(p);
  return option;
}

ast::OptionList database_options(Parser& p) {
  p.accept("with");
  ast::OptionList options;
  while (!p.at_statement_end()) options.push_back(database_option(p));
  return options;
}

}  // namespace

ast::CreateDatabase create_database(Parser& p) { return {name(p), database_options(p)}; }

ast::Statement alter_database(Parser& p) {
  const ast::ObjectRef object{ast::ObjectKind::kDatabase, simple_name(p)};
  const std::string& database = object.name.name;
  if (auto statement = optional_general_alteration(p, object)) return std::move(*statement);
  if (p.accept("refresh collation version")) {
    p.refuse("REFRESH COLLATION VERSION");
    return {};
  }
  if (at_name(p, 2) && p.accept("set tablespace")) {
    const int offset = p.offset();
    return {
        ast::AlterDatabase{database, {{.name = "tablespace", .value = name(p), .offset = offset}}}};
  }
  if (p.at_any("set reset")) {
    return {ast::AlterLoginSetting{.database = database, .setting = login_setting(p)}};
  }
  return {ast::AlterDatabase{database, database_options(p)}};
}

ast::DropDatabase drop_database(Parser& p) {
  ast::DropDatabase result{.if_exists = p.accept("if exists")};
  result.name = name(p);
  result.force = p.accept("with (") || p.accept("(");
  if (result.force) {
    do {
      p.expect("force");
    } while (p.accept(","));
    p.expect(")");
  }
  return result;
}

}  // namespace sw::grammar
