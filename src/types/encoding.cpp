#include "types/encoding.h"

#include <cctype>

#include "base/sql_error.h"
#include "types/utf8.h"

namespace sw {
namespace {

// Windows-1252 differs from Latin-1 only in these 32 bytes. Zero marks an unassigned one.
constexpr unsigned kFirstWindowsByte = 0x80;
constexpr std::u32string_view kWindowsCharacters{
    U"\u20AC\0\u201A\u0192\u201E\u2026\u2020\u2021\u02C6\u2030\u0160\u2039\u0152\0\u017D\0"
    U"\0\u2018\u2019\u201C\u201D\u2022\u2013\u2014\u02DC\u2122\u0161\u203A\u0153\0\u017E\u0178",
    32};

bool is_remapped(Encoding encoding, char32_t code) {
  return encoding == Encoding::kWin1252 && code - kFirstWindowsByte < kWindowsCharacters.size();
}

SqlError untranslatable(std::string_view bytes, std::string_view from, std::string_view to) {
  std::string spelled;
  for (const char byte : bytes)
    spelled += fmt::format(" 0x{:02x}", static_cast<unsigned char>(byte));
  return {SqlState::kUntranslatableCharacter,
          fmt::format("character with byte sequence{} in encoding \"{}\" has no equivalent in "
                      "encoding \"{}\"",
                      spelled, from, to)};
}

}  // namespace

Encoding find_encoding(std::string_view name) {
  std::string key;
  for (const char c : name) {
    const auto byte = static_cast<unsigned char>(c);
    if (std::isalnum(byte) != 0) key += static_cast<char>(std::tolower(byte));
  }
  if (key == "utf8" || key == "unicode" || key == "sqlascii") return Encoding::kUtf8;
  if (key == "latin1" || key == "iso88591") return Encoding::kLatin1;
  if (key == "win1252" || key == "windows1252") return Encoding::kWin1252;
  throw unsupported(fmt::format("encoding \"{}\"", name)).hint("Use UTF8, LATIN1 or WIN1252.");
}

std::string_view encoding_name(Encoding encoding) {
  if (encoding == Encoding::kUtf8) return "UTF8";
  return encoding == Encoding::kLatin1 ? "LATIN1" : "WIN1252";
}

void convert_to_utf8(Encoding encoding, std::string_view text, std::string& out) {
  for (const char& byte : text) {
    char32_t code = static_cast<unsigned char>(byte);
    if (is_remapped(encoding, code)) {
      code = kWindowsCharacters[code - kFirstWindowsByte];
      if (code == 0) throw untranslatable({&byte, 1}, "WIN1252", "UTF8");
    }
    append_code_point(code, out);
  }
}

void convert_from_utf8(Encoding encoding, std::string_view text, std::string& out) {
  const bool is_windows = encoding == Encoding::kWin1252;
  while (!text.empty()) {
    const std::string_view character = text.substr(0, utf8_char_size(text.front()));
    const char32_t code = take_code_point(text);
    if (code <= 0xFF && !is_remapped(encoding, code)) {
      out += static_cast<char>(code);
      continue;
    }
    const std::size_t position = is_windows ? kWindowsCharacters.find(code) : std::string::npos;
    if (position == std::string::npos) {
      throw untranslatable(character, "UTF8", encoding_name(encoding));
    }
    out += static_cast<char>(kFirstWindowsByte + position);
  }
}

}  // namespace sw
