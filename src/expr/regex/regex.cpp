#include "expr/regex/regex.h"

#include <algorithm>
#include <cstddef>
#include <list>
#include <string>

#include "expr/regex/parser.h"

namespace sw::regex {
namespace {

constexpr std::size_t kMaxCachedPatterns = 32;
constexpr std::size_t kMaxCachedBytes = std::size_t{16} << 20;

struct CachedPattern {
  CachedPattern(std::string_view text, Options how, const Interrupt* interrupt)
      : pattern(text), options(how), regex(text, how, interrupt) {}

  std::size_t size_bytes() const {
    return pattern.size() + regex.program.size_bytes() + regex.dfa.size_bytes();
  }

  std::string pattern;
  Options options;
  Regex regex;
};

// DFAs grow with use, so their sizes are taken anew.
void evict_oldest(std::list<CachedPattern>& recent) {
  std::size_t total_bytes = 0;
  for (const CachedPattern& entry : recent) total_bytes += entry.size_bytes();
  while (recent.size() > kMaxCachedPatterns ||
         (recent.size() > 1 && total_bytes > kMaxCachedBytes)) {
    total_bytes -= recent.back().size_bytes();
    recent.pop_back();
  }
}

}  // namespace

Regex::Regex(std::string_view pattern, Options options, const Interrupt* interrupt)
    : program(compile(parse(pattern, options, interrupt))), dfa(program) {}

Regex& cached_regex(std::string_view pattern, Options options, const Interrupt* interrupt) {
  thread_local std::list<CachedPattern> recent;
  const auto found = std::ranges::find_if(recent, [&](const CachedPattern& entry) {
    return entry.options == options && entry.pattern == pattern;
  });
  if (found == recent.end()) {
    if (interrupt != nullptr) interrupt->check();
    recent.emplace_front(pattern, options, interrupt);
    evict_oldest(recent);
  } else if (found != recent.begin()) {
    const bool exceeds_share = recent.front().size_bytes() > kMaxCachedBytes / kMaxCachedPatterns;
    recent.splice(recent.begin(), recent, found);
    if (exceeds_share) evict_oldest(recent);
  }
  return recent.front().regex;
}

}  // namespace sw::regex
