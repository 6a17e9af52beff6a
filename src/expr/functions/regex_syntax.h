// Respells a regular expression where RE2 would take it to mean something else.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace sw {

// RE2's named classes know only ASCII. Unicode's make much larger programs, so they are used only
// for a subject that needs them.
enum class Alphabet : std::uint8_t { kAscii, kUnicode };

Alphabet alphabet_of(std::string_view text);

// Throws 0A000 for a back reference or lookaround.
std::string to_re2_syntax(std::string_view pattern, Alphabet alphabet);

}  // namespace sw
