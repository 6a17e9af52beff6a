// Calls on random text in the small languages that SQL keeps in strings: patterns, dates, format
// templates and the literals of containers. Each has a parser of its own, which a changed literal
// from a test seldom gets far into.
#pragma once

#include <string>

#include "statement/dice.h"

namespace sw::test {

std::string call_on_phrases(MutationDice& dice);

}  // namespace sw::test
