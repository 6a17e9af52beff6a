// The one door to libpg_query, which is PostgreSQL's grammar as a library. Thread-safe.
#pragma once

#include <string>
#include <string_view>

namespace sw {

// PostgreSQL's parse trees for `text`, as JSON. Throws SqlError if the text is not grammatical.
std::string run_grammar(std::string_view text);

}  // namespace sw
