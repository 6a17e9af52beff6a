#include "cli/shell/script_splitter.h"

#include <utility>

#include "parser/lexer.h"
#include "types/conversion.h"

namespace sw {

void ScriptSplitter::add_line(std::string_view line, std::size_t number) {
  line_ = std::exchange(reopening_, {});
  kept_ = line_.size();
  line_ += line;
  line_number_ = number;
  lexed_ = 0;
}

std::optional<ScriptPiece> ScriptSplitter::next() {
  Lexer lexer(std::string_view(line_).substr(lexed_));
  for (Token token = lexer.next(); token.kind != Token::Kind::kEnd; token = lexer.next()) {
    const auto begin = static_cast<std::size_t>(token.text.data() - line_.data());
    lexed_ = begin + token.text.size();
    keep_until(begin);
    if (token.is('\\')) {
      lexed_ = kept_ = line_.size();
      return ScriptPiece{std::string(trim_spaces(line_.substr(begin))), line_number_};
    }
    if (token.kind == Token::Kind::kUnterminated) reopening_ = lexer.reopening_of(token);
    if (token.text.starts_with("/*") || (token.is(';') && statement_.text.empty())) continue;

    if (statement_.text.empty()) {
      statement_ = {std::string(token.text), line_number_};
      statement_end_ = {};
      kept_ = lexed_;
    }
    keep_until(lexed_);
    if (statement_end_.is_at(token)) return std::exchange(statement_, {});
  }
  lexed_ = line_.size();
  keep_until(lexed_);
  return std::nullopt;
}

std::optional<ScriptPiece> ScriptSplitter::take_rest() {
  std::optional<ScriptPiece> rest;
  if (!statement_.text.empty()) {
    rest = std::move(statement_);
  } else if (!reopening_.empty()) {
    // A comment has swallowed the remaining statements, which the parser will complain of.
    rest = {"/*", line_number_};
  }
  *this = {};
  return rest;
}

void ScriptSplitter::keep_until(std::size_t end) {
  if (end <= kept_) return;
  if (!statement_.text.empty()) statement_.text.append(line_, kept_, end - kept_);
  kept_ = end;
}

}  // namespace sw
