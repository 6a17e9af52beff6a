// The lists of words too common to search for, under the names of their languages. Thread-safe.
#pragma once

#include <string_view>
#include <unordered_set>

namespace sw::fts {

using StopWords = std::unordered_set<std::string_view>;

bool has_stop_words(std::string_view language);
// Throws F0000 if there is no such list.
const StopWords& stop_words_of(std::string_view language);

}  // namespace sw::fts
