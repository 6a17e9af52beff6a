#include "types/utf8.h"

#include <algorithm>

#include <utf8proc.h>

#include "types/conversion.h"

namespace sw {
namespace {

// The size of the first character, or a negative number if it is malformed.
std::ptrdiff_t decode_utf8(std::string_view text, utf8proc_int32_t& code) {
  return utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                          static_cast<utf8proc_ssize_t>(text.size()), &code);
}

bool starts_with_plain_word(std::string_view text) {
  constexpr std::uint64_t kOnes = 0x0101010101010101;
  if (text.size() < 8) return false;
  const auto word = load<std::uint64_t>(text.data());
  // A byte's high bit is set here if it was zero, or not ASCII.
  return ((word | (word - kOnes)) & (kOnes << 7)) == 0;
}

SqlError invalid_utf8(std::string_view rest) {
  std::string message = "invalid byte sequence for encoding \"UTF8\":";
  for (const char& byte : rest.substr(0, utf8_char_size(rest[0]))) {
    message += " 0x";
    append_hex({&byte, 1}, message);
  }
  return {SqlState::kCharacterNotInRepertoire, message};
}

void append_mapped_case(std::string_view text, char (*map_ascii)(char),
                        utf8proc_int32_t (*map_other)(utf8proc_int32_t), std::string& out) {
  constexpr char32_t kSharpS = 0xDF;  // Its capital is not in common use.
  while (!text.empty()) {
    const char32_t code = take_code_point(text);
    if (code < 0x80) {
      out.push_back(map_ascii(static_cast<char>(code)));
    } else {
      append_code_point(code == kSharpS ? code : map_other(static_cast<int>(code)), out);
    }
  }
}

}  // namespace

void check_utf8(std::string_view text) {
  while (!text.empty()) {
    if (starts_with_plain_word(text)) {
      text.remove_prefix(8);
      continue;
    }
    utf8proc_int32_t code = static_cast<unsigned char>(text[0]);
    const std::ptrdiff_t size = code < 0x80 ? 1 : decode_utf8(text, code);
    if (size < 0 || code == 0) throw invalid_utf8(text);
    text.remove_prefix(size);
  }
}

std::size_t utf8_length(std::string_view text) {
  return text.size() - std::ranges::count_if(text, is_utf8_continuation);
}

std::string_view utf8_prefix(std::string_view text, std::size_t count) {
  if (count >= text.size()) return text;
  std::size_t size = 0;
  for (; count > 0 && size < text.size(); --count) size += utf8_char_size(text[size]);
  return text.substr(0, size);
}

std::string_view utf8_clip(std::string_view text, std::size_t size) {
  if (size >= text.size()) return text;
  while (size > 0 && is_utf8_continuation(text[size])) --size;
  return text.substr(0, size);
}

char32_t take_code_point(std::string_view& text) {
  utf8proc_int32_t code = static_cast<unsigned char>(text[0]);
  const std::ptrdiff_t size = code < 0x80 ? 1 : decode_utf8(text, code);
  if (size < 0) throw invalid_utf8(text);
  text.remove_prefix(size);
  return static_cast<char32_t>(code);
}

void append_code_point(char32_t code, std::string& out) {
  utf8proc_uint8_t bytes[4];
  const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes);
  out.append(reinterpret_cast<const char*>(bytes), size);
}

bool is_alphanumeric(char32_t code) {
  const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(code));
  return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) ||
         category == UTF8PROC_CATEGORY_ND;
}

void append_lower_case(std::string_view text, std::string& out) {
  append_mapped_case(text, to_lower, utf8proc_tolower, out);
}

void append_upper_case(std::string_view text, std::string& out) {
  append_mapped_case(text, to_upper, utf8proc_toupper, out);
}

}  // namespace sw
