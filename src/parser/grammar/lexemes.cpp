#include "parser/grammar/lexemes.h"

#include <algorithm>
#include <limits>

#include "base/sql_error.h"
#include "parser/parser.h"
#include "parser/token_value.h"

namespace sw::grammar {
namespace {

void check_size(std::string_view text) {
  if (text.size() <= kMaxTokens) return;
  Lexer lexer(text);
  std::size_t count = 0;
  while (count <= kMaxTokens && lexer.next().kind != Token::Kind::kEnd) ++count;
  if (count <= kMaxTokens && text.size() < std::numeric_limits<int>::max()) return;
  throw SqlError(SqlState::kProgramLimitExceeded, "query is too large to parse")
      .detail(fmt::format("A query may have {} million tokens, in 2 GB.", kMaxTokens / 1'000'000))
      .hint("Split it, pass large values as parameters, or load the data with COPY.");
}

Lexeme lexeme_of(const Token& token, std::string_view text) {
  Lexeme lexeme{.offset = static_cast<int>(token.text.data() - text.data()),
                .length = static_cast<int>(token.text.size()),
                .kind = token.kind};
  if (token.kind == Token::Kind::kOperator || token.kind == Token::Kind::kPunctuation) {
    lexeme.terminal = symbol_terminal(token.text);
  } else if (token.kind == Token::Kind::kWord || token.kind == Token::Kind::kQuotedName) {
    lexeme.category = Keyword::Category::kUnreserved;
    if (const std::optional<std::size_t> index = find_keyword(token.text)) {
      lexeme.terminal = static_cast<Terminal>(*index);
      lexeme.category = grammar_keywords()[*index].category;
    }
  }
  return lexeme;
}

// Extends a U&'...' or U&"..." over the UESCAPE clause that follows it, if one does.
void include_escape_clause(Token& token, Lexer& lexer) {
  if (!Lexer(lexer).next().is_word("uescape")) return;
  lexer.next();
  const std::string_view escape = lexer.next().text;
  token.text = {token.text.data(), escape.data() + escape.size()};
}

bool is_any(const Lexeme& lexeme, const Phrase& alternatives) {
  return std::ranges::count(alternatives.terminals(), lexeme.terminal) > 0;
}

// A parenthesis holds a query if one starts right within it, or if it starts with a parenthesized
// query that is followed by what only a query can have.
void mark_queries(std::vector<Lexeme>& lexemes) {
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i + 1 < lexemes.size(); ++i) {
    const Lexeme& next = lexemes[i + 1];
    if (lexemes[i].terminal == terminal("(")) {
      open.push_back(i);
      lexemes[i].opens_query =
          is_any(next, "select with table") ||
          (next.terminal == terminal("values") && lexemes[i + 2].terminal == terminal("("));
    } else if (lexemes[i].terminal == terminal(")") && !open.empty()) {
      const std::size_t start = open.back();
      open.pop_back();
      if (!lexemes[start].opens_query) continue;
      const bool is_continued = is_any(next, "union intersect except order limit offset fetch for");
      lexemes[start].opens_continued_query = is_continued;
      if (!open.empty() && open.back() + 1 == start) {
        lexemes[start - 1].opens_query = is_continued || next.terminal == terminal(")");
      }
    }
  }
}

}  // namespace

std::vector<Lexeme> read_lexemes(std::string_view text) {
  check_size(text);
  std::vector<Lexeme> lexemes;
  lexemes.reserve(std::min<std::size_t>(text.size() / 3 + 2, 1024));
  Lexer lexer(text);
  for (Token token = lexer.next(); token.kind != Token::Kind::kEnd; token = lexer.next()) {
    if (token.kind == Token::Kind::kOtherString && fold_case(token.text.front()) == 'n') {
      // N'...' is short for NCHAR '...'.
      Lexeme& type =
          lexemes.emplace_back(lexeme_of({Token::Kind::kWord, token.text.substr(0, 1)}, text));
      type.terminal = terminal("nchar");
      type.category = Keyword::Category::kColumnName;
      token.text.remove_prefix(1);
    } else if (has_unicode_prefix(token)) {
      include_escape_clause(token, lexer);
    }
    const Lexeme lexeme = lexeme_of(token, text);
    // In NULLS FIRST and NULLS LAST, the first word is never a name.
    if (!lexemes.empty() && lexemes.back().terminal == terminal("nulls") &&
        is_any(lexeme, "first last")) {
      lexemes.back().category = Keyword::Category::kReserved;
    }
    lexemes.push_back(lexeme);
    if (token.is_faulty()) break;
  }
  lexemes.push_back({.offset = static_cast<int>(text.size())});
  mark_queries(lexemes);
  return lexemes;
}

}  // namespace sw::grammar
