#include "cli/shell/script_splitter.h"

#include <algorithm>
#include <utility>

#include "types/conversion.h"

namespace sw {
namespace {

bool starts_sql_word(char c) { return is_letter(c) || c == '_' || (c & 0x80) != 0; }
bool continues_dollar_tag(char c) { return starts_sql_word(c) || is_digit(c); }
bool continues_sql_word(char c) { return continues_dollar_tag(c) || c == '$'; }

// The size of the $tag$ that starts `text`, or zero.
std::size_t dollar_quote_size(std::string_view text) {
  if (!take_char(text, '$')) return 0;
  const std::string_view tag = take_while(text, continues_dollar_tag);
  const bool is_parameter = !tag.empty() && is_digit(tag.front());
  return text.starts_with('$') && !is_parameter ? tag.size() + 2 : 0;
}

}  // namespace

void ScriptSplitter::add_line(std::string_view line, std::size_t number) {
  line_ = line;
  line_number_ = number;
  position_ = 0;
}

std::optional<ScriptPiece> ScriptSplitter::next() {
  while (position_ < line_.size()) {
    const std::string_view rest = std::string_view(line_).substr(position_);
    std::size_t size = 1;
    bool is_filler = false;
    bool ends_statement = false;
    if (!closing_quote_.empty()) {
      size = scan_quoted(rest);
    } else if (comment_depth_ > 0 || rest.starts_with("/*") || rest.starts_with("--")) {
      size = scan_comment(rest);
      is_filler = true;
    } else if (rest.front() == '\\') {
      position_ = line_.size();
      return ScriptPiece{std::string(trim_spaces(rest)), line_number_};
    } else {
      size = scan_code(rest);
      ends_statement = rest.front() == ';' && parenthesis_depth_ == 0;
      is_filler = ends_statement || is_space(rest.front());
    }

    position_ += size;
    if (statement_.text.empty()) {
      if (is_filler) continue;
      statement_.line = line_number_;
    }
    statement_.text += rest.substr(0, size);
    if (ends_statement) return std::exchange(statement_, {});
  }
  return std::nullopt;
}

std::optional<ScriptPiece> ScriptSplitter::take_rest() {
  std::optional<ScriptPiece> rest;
  if (!statement_.text.empty()) {
    rest = std::move(statement_);
  } else if (comment_depth_ > 0) {
    // It has swallowed the remaining statements, which the parser will complain of.
    rest = {"/*", line_number_};
  }
  *this = {};
  return rest;
}

std::size_t ScriptSplitter::scan_quoted(std::string_view text) {
  if (has_escapes_ && (text.starts_with('\\') || text.starts_with("''"))) {
    return std::min<std::size_t>(2, text.size());
  }
  // Elsewhere, a doubled quote can pass for the end of one quotation and the start of another.
  return text.starts_with(closing_quote_) ? std::exchange(closing_quote_, {}).size() : 1;
}

std::size_t ScriptSplitter::scan_comment(std::string_view text) {
  if (text.starts_with("/*")) {
    ++comment_depth_;
    return 2;
  }
  if (comment_depth_ == 0) return std::min(text.find_first_of("\r\n"), text.size());
  if (!text.starts_with("*/")) return 1;
  --comment_depth_;
  return 2;
}

std::size_t ScriptSplitter::scan_code(std::string_view text) {
  has_escapes_ = text.starts_with("E'") || text.starts_with("e'");
  if (has_escapes_) {
    closing_quote_ = "'";
    return 2;
  }
  const char first = text.front();
  if (starts_sql_word(first)) return take_while(text, continues_sql_word).size();
  if (first == '(') ++parenthesis_depth_;
  if (first == ')' && parenthesis_depth_ > 0) --parenthesis_depth_;
  closing_quote_ = text.substr(0, first == '\'' || first == '"' ? 1 : dollar_quote_size(text));
  return std::max<std::size_t>(closing_quote_.size(), 1);
}

}  // namespace sw
