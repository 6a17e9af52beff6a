// The state of one parse, which every rule of the grammar takes: the place in the tokens, why the
// statement cannot run, and the height of the tree. It only ever moves forward.
//
// A statement can fail in two ways, as in PostgreSQL. What is not grammatical throws, and fails the
// whole text. What is grammatical but cannot run is noted with reject() or refuse(), and parsing
// goes on; the tree that the rules then return is thrown away.
#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/sql_error.h"
#include "parser/grammar/lexemes.h"
#include "parser/grammar/phrase.h"
#include "parser/lexer.h"

namespace sw::grammar {

class Parser {
 public:
  explicit Parser(std::string_view text);

  // Looking at the next token, or at the one `ahead` tokens after it.
  const Lexeme& peek(std::size_t ahead = 0) const {
    return lexemes_[std::min(next_ + ahead, lexemes_.size() - 1)];
  }
  Token token(std::size_t ahead = 0) const { return token_of(peek(ahead)); }
  bool at(Token::Kind kind) const { return peek().kind == kind; }
  bool at(const Phrase& phrase, std::size_t ahead = 0) const {
    return matching_length(phrase, ahead) == phrase.terminals().size();
  }
  bool at_any(const Phrase& alternatives, std::size_t ahead = 0) const;
  bool at_statement_end(std::size_t ahead = 0) const;

  std::string_view text() const { return text_; }
  // Where the next token starts, and where the one before it ends.
  int offset() const { return peek().offset; }
  int end_of_previous() const;

  void advance(std::size_t count = 1) { next_ = std::min(next_ + count, lexemes_.size() - 1); }
  // Takes the whole phrase or nothing. Call it only where the phrase may stand: if just its start
  // matches, a syntax error will point past that start, at the first token that nothing could take.
  bool accept(const Phrase& phrase);
  bool accept_any(const Phrase& alternatives);
  void expect(const Phrase& phrase);
  void expect_any(const Phrase& alternatives);
  // For a word that is a keyword only in a later release of PostgreSQL.
  bool accept_word(std::string_view word);

  // Accepts the first phrase that matches.
  template <typename Value>
  std::optional<Value> accept_choice(std::initializer_list<Choice<Value>> choices) {
    for (const Choice<Value>& choice : choices) {
      if (accept(choice.phrase)) return choice.value;
    }
    return std::nullopt;
  }
  template <typename Value>
  Value expect_choice(std::initializer_list<Choice<Value>> choices) {
    const std::optional<Value> value = accept_choice(choices);
    if (!value) fail();
    return *value;
  }

  // Throws 42601, at or near the token where parsing stopped.
  [[noreturn]] void fail(std::string_view problem = "syntax error") const;

  void begin_statement() { statement_start_ = next_; }
  // The first reason is the one that counts.
  void reject(const SqlError& error);
  // Rejects with 0A000. `feature` is in a user's words, and precedes "is not supported".
  void refuse(std::string_view feature, int offset = -1);
  // These refuse a feature whose grammar we lack, and skip the rest of the statement, or all up to
  // and including the parenthesis that closes the open one.
  void refuse_statement(std::string_view feature, int offset = -1);
  void refuse_parenthesized(std::string_view feature, int offset);
  // Requires: the statement has been refused.
  void skip_statement();
  std::optional<SqlError> take_rejection() { return std::exchange(rejection_, std::nullopt); }

  // Counts a node above all that the innermost Subtree has parsed so far. Throws 54001.
  void add_level();
  // For when the latest node is dissolved into the next.
  void remove_level() { --height_; }

 private:
  friend class Subtree;

  Token token_of(const Lexeme& lexeme) const {
    return {lexeme.kind, {text_.data() + lexeme.offset, static_cast<std::size_t>(lexeme.length)}};
  }
  std::size_t matching_length(const Phrase& phrase, std::size_t ahead) const {
    std::size_t length = 0;
    for (const Terminal wanted : phrase.terminals()) {
      if (peek(ahead + length).terminal != wanted) break;
      ++length;
    }
    return length;
  }

  std::string_view text_;
  std::vector<Lexeme> lexemes_;
  std::size_t next_ = 0;
  // The end of the longest start of a phrase that accept() has matched.
  std::size_t furthest_ = 0;
  std::size_t statement_start_ = 0;
  std::optional<SqlError> rejection_;

  int max_height_;
  int height_ = 0;
  int open_subtrees_ = 0;
};

// Every rule that can recurse, or that adds levels and has siblings, holds one while it runs. It
// guards the stack on the way down. The tree's height is counted on the way up, because a chain
// such as 1 + 1 + 1 deepens the tree with no recursion.
class Subtree {
 public:
  explicit Subtree(Parser& parser);
  Subtree(const Subtree&) = delete;
  Subtree& operator=(const Subtree&) = delete;
  ~Subtree();

 private:
  Parser& parser_;
  int height_of_siblings_;
};

// 42601, for a mistake that has a message of its own.
SqlError mistake(std::string message, int offset = -1);

}  // namespace sw::grammar
