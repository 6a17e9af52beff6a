#pragma once

#include <cstdint>
#include <string_view>

namespace sw {

// What a literal's spelling says about its type. A string's type depends on where it stands.
enum class LiteralKind : std::uint8_t { kNull, kBool, kInt4, kInt8, kNumeric, kString, kBits };

// The narrowest kind that holds a number, given with its sign.
LiteralKind kind_of_number(std::string_view text);

}  // namespace sw
