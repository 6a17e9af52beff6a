#include "parser/statement_end.h"

#include <utility>

namespace sw {

bool StatementEnd::is_at(const Token& token) {
  // As far as CREATE OR REPLACE FUNCTION reaches.
  constexpr std::size_t kLeadingWords = 4;
  if (++token_count_ == 1) creates_ = token.is_word("create");
  if (creates_ && token_count_ <= kLeadingWords && token.is_any_word({"function", "procedure"})) {
    creates_routine_ = true;
  }
  if (token.is('(')) ++open_parentheses_;
  if (token.is(')') && open_parentheses_ > 0) --open_parentheses_;

  if (creates_routine_ && open_parentheses_ == 0) {
    // Any other END closes a CASE or labels a column.
    if (is_between_statements_ && token.is_word("end")) is_in_body_ = false;
    const bool follows_begin = std::exchange(follows_begin_, token.is_word("begin"));
    const bool opens_body = !is_in_body_ && follows_begin && token.is_word("atomic");
    is_in_body_ |= opens_body;
    is_between_statements_ = opens_body || token.is(';');
  }
  return token.is(';') && !is_nested();
}

}  // namespace sw
