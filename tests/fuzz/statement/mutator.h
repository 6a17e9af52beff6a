// Changes a script in ways that mostly leave it valid SQL, so that it gets past the parser.
#pragma once

#include <string>
#include <string_view>

#include "statement/vocabulary.h"

namespace sw::test {

// `donor` is another script, or the same one, whose parts may be grafted in.
std::string mutate_script(std::string_view script, std::string_view donor,
                          const Vocabulary& vocabulary, unsigned seed);

}  // namespace sw::test
