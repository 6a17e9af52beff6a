#include "parser/grammar/parser_state.h"

#include "base/check.h"
#include "base/stack_depth.h"
#include "parser/parser.h"
#include "parser/statement_end.h"
#include "parser/token_value.h"
#include "types/utf8.h"

namespace sw::grammar {
namespace {

SqlError nested_too_deeply(int limit) {
  return SqlError(SqlState::kStatementTooComplex, "statement is nested too deeply")
      .detail(fmt::format("Expressions, joins and subqueries may nest {} levels deep.", limit));
}

}  // namespace

Parser::Parser(std::string_view text)
    : text_(text), max_height_(nesting_limit_of_thread(kMaxSyntaxDepth)) {
  check_utf8(text);
  lexemes_ = read_lexemes(text);
}

bool Parser::at_any(const Phrase& alternatives, std::size_t ahead) const {
  const Terminal next = peek(ahead).terminal;
  for (const Terminal alternative : alternatives.terminals()) {
    if (alternative == next) return true;
  }
  return false;
}

bool Parser::at_statement_end(std::size_t ahead) const {
  return peek(ahead).kind == Token::Kind::kEnd || at(";", ahead);
}

int Parser::end_of_previous() const {
  return next_ == 0 ? 0 : lexemes_[next_ - 1].offset + lexemes_[next_ - 1].length;
}

bool Parser::accept(const Phrase& phrase) {
  const std::size_t length = matching_length(phrase, 0);
  furthest_ = std::max(furthest_, next_ + length);
  if (length != phrase.terminals().size()) return false;
  next_ += length;
  return true;
}

bool Parser::accept_any(const Phrase& alternatives) {
  if (!at_any(alternatives)) return false;
  advance();
  return true;
}

void Parser::expect(const Phrase& phrase) {
  if (!accept(phrase)) fail();
}

void Parser::expect_any(const Phrase& alternatives) {
  if (!accept_any(alternatives)) fail();
}

bool Parser::accept_word(std::string_view word) {
  if (!token().is_word(word)) return false;
  advance();
  return true;
}

void Parser::fail(std::string_view problem) const {
  const std::size_t ahead = std::max(next_, furthest_) - next_;
  // PostgreSQL reads NOT LIKE, WITH TIME and a few more as a unit, and blames the first word.
  const Terminal before = next_ + ahead == 0 ? kNoTerminal : lexemes_[next_ + ahead - 1].terminal;
  const bool ends_unit =
      before == terminal("not")
          ? at_any("between like ilike similar", ahead) || (ahead > 0 && at("in", ahead))
          : before == terminal("with") && at_any("time ordinality", ahead);
  const Lexeme& culprit = lexemes_[next_ + ahead - (ends_unit ? 1 : 0)];

  // A mistake within the token comes first.
  const Token near = token_of(culprit);
  if (near.is_string()) string_value(near, culprit.offset);
  if (near.kind == Token::Kind::kQuotedName) name_value(near, culprit.offset);
  throw error_near(near, culprit.offset, problem);
}

void Parser::reject(const SqlError& error) {
  if (!rejection_) rejection_ = error;
}

void Parser::refuse(std::string_view feature, int offset) {
  if (!rejection_) rejection_ = unsupported(feature).at(offset);
}

void Parser::refuse_statement(std::string_view feature, int offset) {
  refuse(feature, offset);
  skip_statement();
}

void Parser::skip_statement() {
  SW_CHECK(rejection_.has_value());
  StatementEnd end;
  for (std::size_t i = statement_start_; i < next_; ++i) end.is_at(token_of(lexemes_[i]));
  for (; !at(Token::Kind::kEnd); advance()) {
    if (token().is_faulty() || (at(")") && !end.is_nested())) fail();
    if (end.is_at(token())) return;
  }
  if (end.is_nested()) fail();
}

void Parser::refuse_parenthesized(std::string_view feature, int offset) {
  refuse(feature, offset);
  for (std::size_t depth = 1; depth > 0; advance()) {
    if (token().is_faulty() || at_statement_end()) fail();
    if (at("(")) ++depth;
    if (at(")")) --depth;
  }
}

void Parser::add_level() {
  if (++height_ > max_height_) throw nested_too_deeply(max_height_);
}

Subtree::Subtree(Parser& parser) : parser_(parser), height_of_siblings_(parser.height_) {
  // Parentheses recurse without adding a level, so the tallest trees need several for each.
  constexpr int kSubtreesPerLevel = 3;
  check_stack_depth();
  if (parser.open_subtrees_ >= kSubtreesPerLevel * parser.max_height_) {
    throw nested_too_deeply(parser.max_height_);
  }
  ++parser.open_subtrees_;
  parser.height_ = 0;
}

Subtree::~Subtree() {
  --parser_.open_subtrees_;
  parser_.height_ = std::max(parser_.height_, height_of_siblings_);
}

SqlError mistake(std::string message, int offset) {
  return SqlError(SqlState::kSyntaxError, std::move(message)).at(offset);
}

}  // namespace sw::grammar
