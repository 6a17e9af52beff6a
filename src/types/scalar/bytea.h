// The spellings of bytea. Decoding throws PostgreSQL's SQLSTATE for bad input.
#pragma once

#include <string>
#include <string_view>

namespace sw {

// Pairs of digits, with any white space between pairs.
std::string decode_hex(std::string_view text);
// Bytes as they are, but for \\ and \ooo.
std::string decode_escapes(std::string_view text);

}  // namespace sw
