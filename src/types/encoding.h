// The encodings that clients and files may have. Each extends ASCII, so delimiters can be found
// before converting.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace sw {

enum class Encoding : std::uint8_t { kUtf8, kLatin1, kWin1252 };

// Throws 0A000 for any other.
Encoding find_encoding(std::string_view name);
std::string_view encoding_name(Encoding encoding);

// Both append to `out`, and throw 22P05 for a character that has no equivalent.
// Requires: `encoding` is not kUtf8.
void convert_to_utf8(Encoding encoding, std::string_view text, std::string& out);
void convert_from_utf8(Encoding encoding, std::string_view text, std::string& out);

}  // namespace sw
