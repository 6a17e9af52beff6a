// Finds where statements end in text that arrives a line at a time. It knows just enough of SQL to
// ignore a semicolon in quotes, comments or parentheses.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace sw {

struct ScriptPiece {
  // A statement, or a backslash command, which runs to the end of its line.
  std::string text;
  // Where it starts, counting from one.
  std::size_t line = 0;
};

class ScriptSplitter {
 public:
  // Requires: next() has returned nullopt since the previous line.
  void add_line(std::string_view line, std::size_t number);
  // Nullopt if more text is needed.
  std::optional<ScriptPiece> next();
  // Takes the unfinished statement, if there is one.
  std::optional<ScriptPiece> take_rest();

  bool is_within_statement() const { return !statement_.text.empty() || comment_depth_ > 0; }

 private:
  // Each returns how many of the first bytes of `text` make its next token.
  std::size_t scan_quoted(std::string_view text);
  std::size_t scan_comment(std::string_view text);
  std::size_t scan_code(std::string_view text);

  std::string line_;
  std::size_t line_number_ = 0;
  std::size_t position_ = 0;
  ScriptPiece statement_;

  // What ends the open quotation: ', " or $tag$. Empty outside one.
  std::string closing_quote_;
  bool has_escapes_ = false;
  int comment_depth_ = 0;
  int parenthesis_depth_ = 0;
};

}  // namespace sw
