// Finds the semicolon that ends a statement, without parsing it. Those within parentheses, as in
// CREATE RULE, or within the BEGIN ATOMIC ... END of a routine do not.
#pragma once

#include <cstddef>

#include "parser/lexer.h"

namespace sw {

class StatementEnd {
 public:
  // Takes each token of one statement in turn, from the first.
  bool is_at(const Token& token);

  bool is_nested() const { return open_parentheses_ > 0 || is_in_body_; }

 private:
  std::size_t token_count_ = 0;
  std::size_t open_parentheses_ = 0;
  bool creates_ = false;
  bool creates_routine_ = false;
  bool follows_begin_ = false;
  bool is_in_body_ = false;
  // Whether the next token starts a statement of the body, or else ends the body.
  bool is_between_statements_ = false;
};

}  // namespace sw
