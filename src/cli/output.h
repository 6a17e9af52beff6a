// Standard output, for results that must not be lost silently.
#pragma once

#include <string_view>

namespace sw {

// Both throw 58030 if the output cannot be written, and 57014 if Ctrl-C is the reason.
void write_output(std::string_view text);
void flush_output();

}  // namespace sw
