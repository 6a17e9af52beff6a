// The tokens of a whole text, with what the grammar asks about each worked out once.
#pragma once

#include <string_view>
#include <vector>

#include "parser/grammar/phrase.h"
#include "parser/keywords.h"
#include "parser/lexer.h"

namespace sw::grammar {

struct Lexeme {
  int offset = 0;
  int length = 0;
  Terminal terminal = kNoTerminal;
  Token::Kind kind = Token::Kind::kEnd;
  // Where it may stand as a name. An identifier is kUnreserved, and what is no word is kReserved.
  Keyword::Category category = Keyword::Category::kReserved;
  // Whether it is a parenthesis around a query. Nothing near the first one tells
  // `((SELECT 1) UNION ...)` from `((SELECT 1) + 1)`; knowing it beforehand saves backtracking.
  bool opens_query = false;
  // Whether that query is then continued, as by UNION or ORDER BY.
  bool opens_continued_query = false;
};

// The last is the end of the text, and a faulty token can only be the one before it.
// Throws 54000 if there are more than kMaxTokens.
std::vector<Lexeme> read_lexemes(std::string_view text);

}  // namespace sw::grammar
