#include "parser/parser.h"

#include "parser/ast/statement.h"
#include "parser/convert/convert.h"
#include "parser/raw_tree.h"

namespace sw {
namespace {

ast::StatementPtr convert_top_level(const RawTree& tree, std::string_view text) {
  ast::Statement statement;
  try {
    statement =
        convert::top_level_statement(tree.root(), text.substr(tree.offset(), tree.length()));
    tree.check_all_read();
  } catch (const SqlError& error) {
    statement.node = ast::Rejected{error};
  }
  statement.offset = tree.offset();
  statement.length = tree.length();
  return std::make_shared<const ast::Statement>(std::move(statement));
}

// Reads the only target of a SELECT that has nothing else.
void read_lone_target(const std::string& query, const SqlError& otherwise,
                      FunctionRef<void(const RawNode&)> read) {
  int statement_count = 0;
  for_each_raw_tree(query, [&](const RawTree& tree) {
    const auto targets = tree.root()["targetList"].items();
    if (++statement_count > 1 || targets.size() != 1) throw SqlError(otherwise);
    read(targets.front()["val"]);
    tree.root().skip("limitOption");
    tree.root().skip("op");
    try {
      tree.check_all_read();
    } catch (const SqlError&) {
      throw SqlError(otherwise);
    }
  });
}

}  // namespace

std::vector<ast::StatementPtr> parse(std::string_view text) {
  std::vector<ast::StatementPtr> statements;
  for_each_raw_tree(
      text, [&](const RawTree& tree) { statements.push_back(convert_top_level(tree, text)); });
  return statements;
}

ast::ExprPtr parse_expression(std::string_view text) {
  const SqlError invalid(SqlState::kSyntaxError, fmt::format("invalid expression \"{}\"", text));
  ast::ExprPtr result;
  read_lone_target(fmt::format("SELECT {}", text), invalid,
                   [&](const RawNode& target) { result = convert::expr(target); });
  return result;
}

ast::TypeName parse_type_name(std::string_view text) {
  const SqlError invalid(SqlState::kSyntaxError, fmt::format("invalid type name \"{}\"", text));
  ast::TypeName result;
  read_lone_target(fmt::format("SELECT NULL::{}", text), invalid, [&](const RawNode& target) {
    if (target.type() != "TypeCast" || !target["arg"]["isnull"]) throw SqlError(invalid);
    result = convert::type_name(target["typeName"]);
  });
  return result;
}

}  // namespace sw
