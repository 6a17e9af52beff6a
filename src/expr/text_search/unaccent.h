// What the extension unaccent does to a text: it takes the accents off Latin and Greek letters, and
// spells ligatures and typographic signs in ASCII. Thread-safe.
#pragma once

#include <string>
#include <string_view>

namespace sw::fts {

void append_unaccented(std::string_view text, std::string& out);

}  // namespace sw::fts
