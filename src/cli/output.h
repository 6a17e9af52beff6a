// Standard output, for results that must not be lost silently.
#pragma once

#include <string_view>

namespace sw {

// Both throw 58030 if the output cannot be written.
void write_output(std::string_view text);
void flush_output();

}  // namespace sw
