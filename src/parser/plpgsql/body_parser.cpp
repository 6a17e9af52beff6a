#include "parser/plpgsql/body_parser.h"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "parser/ast/statement.h"
#include "parser/parser.h"
#include "parser/token_value.h"

namespace sw::plpgsql {
namespace {

constexpr std::string_view kExpressionPrefix = "SELECT ";

bool is_reserved_word(const Token& token) {
  return token.is_any_word({"all",    "begin",   "by",   "case",    "declare", "else",
                            "end",    "execute", "for",  "foreach", "from",    "if",
                            "in",     "into",    "loop", "not",     "null",    "or",
                            "strict", "then",    "to",   "using",   "when",    "while"});
}

}  // namespace

Program parse_program(std::string_view body, const Surroundings& surroundings) {
  return BodyParser(body, surroundings).parse();
}

BodyParser::BodyParser(std::string_view body, const Surroundings& surroundings)
    : body_(body), surroundings_(surroundings) {
  Lexer lexer(body);
  for (Token token = lexer.next(); token.kind != Token::Kind::kEnd; token = lexer.next()) {
    tokens_.push_back(token);
    if (token.is_faulty()) throw error_near(token, offset_of(tokens_.size() - 1), "");
    if (tokens_.size() <= kMaxTokens) continue;
    throw SqlError(SqlState::kProgramLimitExceeded, "the body of the routine is too long");
  }
  tokens_.push_back({.text = body.substr(body.size())});
}

Program BodyParser::parse() && {
  add_name(surroundings_.routine_name, std::nullopt);
  for (const auto& [names, has_fields] : surroundings_.variables) {
    const VariableId variable = add_variable({.name = names.back()}, has_fields);
    for (const std::string& alias : std::span(names).first(names.size() - 1)) {
      add_name(alias, variable);
    }
  }
  program_.found_variable = add_builtin_variable("found", "bool");

  compiler_options();
  const std::string label = optional_label();
  program_.main = {.line = line(), .kind = "statement block"};
  program_.main.node = block(label);
  accept(";");
  if (peek().kind != Token::Kind::kEnd) fail();
  return std::move(program_);
}

const Token& BodyParser::peek(std::size_t ahead) const {
  return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
}

int BodyParser::offset_of(std::size_t token) const {
  return static_cast<int>(tokens_[token].text.data() - body_.data());
}

int BodyParser::line() {
  for (; counted_offset_ < offset(); ++counted_offset_) {
    if (body_[counted_offset_] == '\n') ++counted_lines_;
  }
  return counted_lines_;
}

bool BodyParser::at(std::string_view word, std::size_t ahead) const {
  const Token& token = peek(ahead);
  return token.kind == Token::Kind::kWord ? token.is_word(word) : token.text == word;
}

bool BodyParser::at_any(Words words, std::size_t ahead) const {
  return std::ranges::any_of(words, [&](std::string_view word) { return at(word, ahead); });
}

bool BodyParser::accept(std::string_view word) { return accept_any({word}); }

bool BodyParser::accept_any(Words words) {
  if (!at_any(words)) return false;
  ++next_;
  return true;
}

void BodyParser::expect(std::string_view word) {
  if (!accept(word)) fail();
}

bool BodyParser::at_identifier(std::size_t ahead) const {
  const Token& token = peek(ahead);
  return token.kind == Token::Kind::kQuotedName || token.kind == Token::Kind::kParameter ||
         (token.kind == Token::Kind::kWord && !is_reserved_word(token));
}

std::string BodyParser::identifier() {
  if (!at_identifier()) fail();
  std::string name = dotted_names_ahead().front();
  ++next_;
  return name;
}

std::string BodyParser::string_constant() {
  if (!peek().is_string()) fail();
  std::string value = string_value(peek(), offset());
  ++next_;
  return value;
}

void BodyParser::fail(std::string_view problem) const {
  throw error_near(peek(), offset(), problem);
}

SqlError BodyParser::mistake(std::string message, int at) const {
  return SqlError(SqlState::kSyntaxError, std::move(message)).at(at);
}

void BodyParser::add_name(std::string text, std::optional<VariableId> variable) {
  program_.names.push_back({std::move(text), variable, scope_});
  scope_ = static_cast<ScopeId>(program_.names.size() - 1);
}

VariableId BodyParser::add_variable(Variable variable, bool has_fields) {
  const auto id = static_cast<VariableId>(program_.variables.size());
  add_name(variable.name, id);
  program_.variables.push_back(std::move(variable));
  has_fields_.push_back(has_fields);
  return id;
}

VariableId BodyParser::add_builtin_variable(std::string name, std::string_view type) {
  const DeclaredType declared{DeclaredType::Kind::kNamed, {{"pg_catalog", std::string(type)}}};
  return add_variable({.name = std::move(name), .line = line(), .type = declared},
                      type == "record");
}

std::vector<std::string> BodyParser::dotted_names_ahead() const {
  std::vector<std::string> names;
  for (std::size_t ahead = 0; ahead == 0 || at(".", ahead - 1); ahead += 2) {
    const Token& token = peek(ahead);
    if (token.kind == Token::Kind::kParameter) {
      names.emplace_back(token.text);
    } else if (token.kind == Token::Kind::kWord || token.kind == Token::Kind::kQuotedName) {
      names.push_back(name_value(token, offset_of(next_ + ahead)));
    } else {
      break;
    }
  }
  return names;
}

std::optional<Program::Found> BodyParser::find_variable(std::span<const std::string> names) const {
  if (names.empty()) return std::nullopt;
  return program_.find(scope_, names, [&](VariableId id) -> bool { return has_fields_[id]; });
}

Target BodyParser::target() {
  if (!at_identifier()) fail();
  const std::vector<std::string> names = dotted_names_ahead();
  const std::optional<Program::Found> found = find_variable(names);
  if (!found) {
    throw mistake(fmt::format("\"{}\" is not a known variable", fmt::join(names, ".")), offset());
  }
  if (const Variable& variable = program_.variables[found->variable]; variable.is_constant) {
    throw constant_assigned(variable).at(offset());
  }
  const bool has_field = names.size() > found->names_used;
  next_ += 2 * (found->names_used + (has_field ? 1 : 0)) - 1;
  return {found->variable, has_field ? names[found->names_used] : ""};
}

std::vector<Target> BodyParser::targets() {
  std::vector<Target> list;
  do {
    list.push_back(target());
  } while (accept(","));
  return list;
}

BodyParser::Extent BodyParser::skip_until(Words ends, std::string_view noun) {
  const std::size_t first = next_;
  for (int open = 0; open > 0 || !at_any(ends); ++next_) {
    if (at_any({"(", "["})) ++open;
    const bool is_cut_off = at(";") || peek().kind == Token::Kind::kEnd;
    if ((at_any({")", "]"}) && --open < 0) || (is_cut_off && open > 0)) {
      fail("mismatched parentheses");
    }
    if (!is_cut_off) continue;
    const std::string wanted = absl::AsciiStrToUpper(std::string(*std::rbegin(ends)));
    throw mistake(fmt::format("missing \"{}\" at end of SQL {}", wanted, noun), offset());
  }
  if (next_ == first) fail(noun == "expression" ? "missing expression" : "missing SQL statement");
  return {first, next_};
}

std::string_view BodyParser::text_of(Extent extent) const {
  const std::string_view last = tokens_[extent.last - 1].text;
  return {tokens_[extent.first].text.data(), last.data() + last.size()};
}

Sql BodyParser::parse_sql(Sql::Kind kind, std::string text, int at, std::string_view prefix,
                          std::string_view suffix) {
  const std::string_view keyword = kind == Sql::Kind::kStatement ? "" : kExpressionPrefix;
  const int shift = -static_cast<int>(keyword.size() + prefix.size());
  std::vector<ast::StatementPtr> parsed;
  try {
    parsed = sw::parse(fmt::format("{}{}{}{}", keyword, prefix, text, suffix));
  } catch (SqlError& error) {
    int& place = error.parts().offset;
    if (place >= 0) place = at + std::max(place + shift, 0);
    throw;
  }
  if (parsed.size() != 1) throw mistake("syntax error", at);
  return {kind, std::move(text), shift, parsed.front(), scope_, program_.sql_count++};
}

Sql BodyParser::expression_in(Extent extent) {
  const int at = offset_of(extent.first);
  Sql sql = parse_sql(Sql::Kind::kExpression, std::string(text_of(extent)), at);
  if (sql.syntax->as<ast::CreateTableAs>() != nullptr) throw mistake("syntax error", at);
  return sql;
}

Sql BodyParser::statement_in(Extent extent) {
  return parse_sql(Sql::Kind::kStatement, std::string(text_of(extent)), offset_of(extent.first));
}

QuerySource BodyParser::query_until(std::string_view end) {
  if (!accept("execute")) return {statement_in(skip_until({end}, "statement"))};
  QuerySource query{.sql = expression_until({"using", end}), .is_dynamic = true};
  if (accept("using")) query.arguments = using_arguments({",", end});
  return query;
}

std::vector<Sql> BodyParser::using_arguments(Words ends) {
  std::vector<Sql> arguments;
  do {
    arguments.push_back(expression_until(ends));
  } while (accept(","));
  return arguments;
}

}  // namespace sw::plpgsql
