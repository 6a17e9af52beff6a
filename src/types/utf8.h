// Text is always UTF-8. But for the checks, these functions require that it be valid.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace sw {

// Throws 22021 for a malformed sequence or a zero byte. For all text that a client sends.
void check_utf8(std::string_view text);

constexpr bool is_utf8_continuation(char byte) { return (byte & 0xC0) == 0x80; }

// The size of the character that starts with `lead`.
constexpr std::size_t utf8_char_size(char lead) {
  const auto byte = static_cast<unsigned char>(lead);
  if (byte < 0xE0) return byte < 0xC0 ? 1 : 2;
  return byte < 0xF0 ? 3 : 4;
}

// In characters.
std::size_t utf8_length(std::string_view text);
// At most the first `count` characters.
std::string_view utf8_prefix(std::string_view text, std::size_t count);
// The whole characters that fit in `size` bytes.
std::string_view utf8_clip(std::string_view text, std::size_t size);

// Removes the first character of `text`, which must have one.
char32_t take_code_point(std::string_view& text);
void append_code_point(char32_t code, std::string& out);

bool is_alphanumeric(char32_t code);
void append_lower_case(std::string_view text, std::string& out);
void append_upper_case(std::string_view text, std::string& out);

}  // namespace sw
