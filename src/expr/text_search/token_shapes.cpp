#include "expr/text_search/token_shapes.h"

#include <unicode/uchar.h>

#include "types/conversion.h"
#include "types/text_search/syntax.h"
#include "types/utf8.h"

namespace sw::fts {
namespace {

bool is_ascii_alphanumeric(char byte) { return is_letter(byte) || is_digit(byte); }
bool is_file_name_start(char byte) { return is_ascii_alphanumeric(byte) || byte == '_'; }
bool is_xml_name_start(char byte) { return is_letter(byte) || byte == ':' || byte == '_'; }
bool is_among(char byte, std::string_view bytes) { return bytes.find(byte) != bytes.npos; }

// As the C library has it, the digits of other scripts are letters.
bool is_foreign_letter(char32_t code) {
  return u_isUAlphabetic(static_cast<UChar32>(code)) || u_isdigit(static_cast<UChar32>(code));
}

bool is_combining_mark(char32_t code) {
  return (U_GET_GC_MASK(static_cast<UChar32>(code)) & U_GC_M_MASK) != 0;
}

}  // namespace

bool TokenShapes::starts_word(std::size_t offset) const {
  if (utf8_char_size(at(offset)) == 1) return is_ascii_alphanumeric(at(offset));
  std::string_view rest = text_.substr(offset);
  return is_foreign_letter(take_code_point(rest));
}

WordShape TokenShapes::word(std::size_t start) const {
  WordShape shape{WordKind::kAscii, start};
  for (;;) {
    const char byte = at(shape.end);
    if (is_ascii_alphanumeric(byte)) {
      if (is_digit(byte)) shape.kind = WordKind::kWithDigits;
      ++shape.end;
      continue;
    }
    if (utf8_char_size(byte) == 1) return shape;
    std::string_view rest = text_.substr(shape.end);
    const char32_t code = take_code_point(rest);
    if (!is_foreign_letter(code) && !is_combining_mark(code)) return shape;
    shape = {std::max(shape.kind, WordKind::kLetters), text_.size() - rest.size()};
  }
}

std::size_t TokenShapes::skip_digits(std::size_t offset) const {
  while (is_digit(at(offset))) ++offset;
  return offset;
}

std::size_t TokenShapes::skip_exponent(std::size_t offset) const {
  if (to_lower(at(offset)) != 'e') return offset;
  const std::size_t digits = offset + (is_among(at(offset + 1), "+-") ? 2 : 1);
  return is_digit(at(digits)) ? skip_digits(digits) : offset;
}

TokenShape TokenShapes::number(std::size_t start) const {
  std::size_t end = skip_digits(start);
  int dots = 0;
  for (; at(end) == '.' && is_digit(at(end + 1)); ++dots) end = skip_digits(end + 1);
  if (dots > 1) return {TokenType::kVersion, end};
  if (skip_exponent(end) > end) return {TokenType::kScientific, skip_exponent(end)};
  return {dots == 1 ? TokenType::kDecimal : TokenType::kUnsignedInteger, end};
}

// Runs of letters and digits, with one dot, hyphen or underscore between each two.
TokenShapes::Labels TokenShapes::labels(std::size_t start) const {
  Labels found{start, 0};
  for (std::size_t label = start; is_ascii_alphanumeric(at(label)); label = found.end + 1) {
    bool may_be_domain = label > start && at(label - 1) == '.';
    for (found.end = label; is_ascii_alphanumeric(at(found.end)); ++found.end) {
      may_be_domain = may_be_domain && is_letter(at(found.end));
    }
    if (may_be_domain && found.end - label >= 2) found.domain_end = found.end;
    if (!is_among(at(found.end), ".-_")) break;
  }
  pacer_.step(found.end - start);
  return found;
}

TokenShapes::Found TokenShapes::host_of(Labels found) const {
  const std::size_t end = found.domain_end;
  if (end == 0) return std::nullopt;
  const bool has_port = at(end) == ':' && is_digit(at(end + 1));
  return TokenShape{TokenType::kHost, has_port ? skip_digits(end + 1) : end};
}

TokenShapes::Found TokenShapes::address(std::size_t start) {
  if (start < no_address_before_) return std::nullopt;
  const Labels found = labels(start);
  if (const Found email = email_domain(found.end)) return email;
  if (found.domain_end == 0) no_address_before_ = found.end;
  return host_of(found);
}

TokenShapes::Found TokenShapes::email_domain(std::size_t start) {
  if (at(start) != '@') return std::nullopt;
  const std::size_t digits_end = skip_digits(start + 1);
  if (digits_end > start + 1 && skip_exponent(digits_end) > digits_end) return std::nullopt;
  const Found host = host_of(labels(start + 1));
  return host ? Found({TokenType::kEmail, host->end}) : std::nullopt;
}

TokenShapes::Found TokenShapes::url_path(std::size_t start) const {
  if (at(start) != '/') return std::nullopt;
  std::size_t end = start + 1;
  while (at(end) > ' ' && at(end) <= '~' && !is_among(at(end), "\"<>\\^`{|}")) ++end;
  return end > start + 1 ? Found({TokenType::kUrlPath, end}) : std::nullopt;
}

// A path ends with a name or with "..", though other components may lead up to those.
TokenShapes::Found TokenShapes::path(std::size_t start, bool follows_word) const {
  Found found;
  std::size_t offset = start;
  if (follows_word && at(start) == '.' && !is_file_name_start(at(start + 1))) return found;
  if (!follows_word && at(start) == '.' && !is_among(at(start + 1), "./")) return found;
  if (at(start) == '/') ++offset;
  // Each round starts at a component.
  for (;; ++offset) {
    const bool has_lead = is_among(at(offset), ".~");
    if (at(offset) == '.' && at(offset + 1) == '.') {
      offset += 2;
      const std::string_view rest = text_.substr(offset);
      if (!rest.empty() && rest.front() != '/' && blank_size(rest) == 0) break;
      found = {TokenType::kFile, offset};
    } else if (is_file_name_start(at(offset + (has_lead ? 1 : 0)))) {
      do {
        ++offset;
      } while (is_file_name_start(at(offset)) || at(offset) == '-' ||
               (at(offset) == '.' && is_file_name_start(at(offset + 1))));
      found = {TokenType::kFile, offset};
    } else if (has_lead) {
      ++offset;
    } else {
      break;
    }
    if (at(offset) != '/') break;
  }
  pacer_.step(offset - start);
  return found;
}

std::size_t TokenShapes::skip_name(std::size_t offset) const {
  while (starts_word(offset) || is_among(at(offset), ":_.-")) offset += utf8_char_size(at(offset));
  return offset;
}

TokenShapes::Found TokenShapes::entity(std::size_t start) const {
  std::size_t first = start + 1;
  std::size_t end = first;
  if (is_xml_name_start(at(first))) {
    end = skip_name(first);
  } else if (at(first) == '#' && to_lower(at(first + 1)) == 'x') {
    first += 2;
    for (end = first; hex_value(at(end)) >= 0;) ++end;
  } else if (at(first) == '#') {
    end = skip_digits(++first);
  }
  return end > first && at(end) == ';' ? Found({TokenType::kEntity, end + 1}) : std::nullopt;
}

TokenShapes::Found TokenShapes::tag(std::size_t start) {
  const std::string_view rest = text_.substr(start);
  if (rest.starts_with("<!--")) {
    const std::size_t close = has_no_comment_end_ ? rest.npos : rest.find("-->", 4);
    has_no_comment_end_ = close == rest.npos;
    return has_no_comment_end_ ? std::nullopt : Found({TokenType::kTag, start + close + 3});
  }
  if (rest.starts_with("<?x") || rest.starts_with("<!D") || rest.starts_with("<!d")) {
    return tag_attributes(start, start + 3);
  }
  const bool is_closing = at(start + 1) == '/' && is_letter(at(start + 2));
  if (!is_closing && !is_xml_name_start(at(start + 1))) return std::nullopt;
  const std::size_t end = skip_name(start + 2);
  if (at(end) == '/' && at(end + 1) == '>') return TokenShape{TokenType::kTag, end + 2};
  if (at(end) != '>' && blank_size(text_.substr(end)) == 0) return std::nullopt;
  return tag_attributes(start, end);
}

TokenShapes::Found TokenShapes::tag_attributes(std::size_t start, std::size_t offset) {
  for (;; pacer_.step()) {
    const char byte = at(offset);
    if (const std::size_t blank = blank_size(text_.substr(offset)); blank > 0 || byte == '>') {
      note_script(text_.substr(start, offset - start));
      if (byte == '>') return TokenShape{TokenType::kTag, offset + 1};
      offset += blank;
    } else if (byte == '\'' || byte == '"') {
      // A backslash escapes the next character, unless it follows an escaped one itself.
      bool may_escape = true;
      for (++offset; at(offset) != byte; pacer_.step()) {
        if (offset >= text_.size()) return std::nullopt;
        const bool escapes = may_escape && at(offset) == '\\';
        offset += escapes ? 1 + utf8_char_size(at(offset + 1)) : 1;
        may_escape = !escapes;
      }
      ++offset;
    } else if (is_ascii_alphanumeric(byte) || is_among(byte, "=-_#/:.&?%~")) {
      ++offset;
    } else {
      return std::nullopt;
    }
  }
}

void TokenShapes::note_script(std::string_view opening) {
  opening.remove_prefix(1);
  const bool is_closing = take_char(opening, '/');
  if (equals_ignoring_case(opening, "script") || equals_ignoring_case(opening, "style")) {
    is_in_script_ = !is_closing;
  }
}

}  // namespace sw::fts
