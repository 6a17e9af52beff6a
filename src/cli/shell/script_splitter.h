// Finds where statements end in text that arrives a line at a time.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "parser/statement_end.h"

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

  bool is_within_statement() const { return !statement_.text.empty() || !reopening_.empty(); }

 private:
  // Adds the line's text up to `end` to the statement, if that has begun.
  void keep_until(std::size_t end);

  // It starts with what reopens a quotation or a comment from the line before.
  std::string line_;
  std::size_t line_number_ = 0;
  // How much of the line has been lexed, and how much has been kept or dropped.
  std::size_t lexed_ = 0;
  std::size_t kept_ = 0;
  // For the next line. Empty unless this one ended within a quotation or a comment.
  std::string reopening_;

  ScriptPiece statement_;
  StatementEnd statement_end_;
};

}  // namespace sw
