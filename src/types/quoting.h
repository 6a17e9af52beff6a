// Spelling names and strings so that SQL reads them back.
#pragma once

#include <string>
#include <string_view>

namespace sw {

// Adds double quotes only where they are needed.
std::string quote_identifier(std::string_view name);
std::string quote_literal(std::string_view text);

}  // namespace sw
