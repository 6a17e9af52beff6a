// Regular expressions with PostgreSQL's syntax and rules: docs/reference/regular-expressions.md.
#pragma once

#include <string_view>

#include "base/interrupt.h"
#include "expr/regex/dfa.h"
#include "expr/regex/options.h"
#include "expr/regex/program.h"

namespace sw::regex {

// A compiled pattern, with the DFA that its searches have built. For one thread at a time.
struct Regex {
  // Throws 2201B. The interrupt may be null.
  Regex(std::string_view pattern, Options options, const Interrupt* interrupt);
  Regex(const Regex&) = delete;
  Regex& operator=(const Regex&) = delete;

  const Program program;
  Dfa dfa;
};

// From among the patterns that this thread has used lately. Good until it next asks for one.
Regex& cached_regex(std::string_view pattern, Options options, const Interrupt* interrupt);

}  // namespace sw::regex
