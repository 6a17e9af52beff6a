#include "expr/function_family.h"
#include "types/conversion.h"
#include "types/utf8.h"

namespace sw {
namespace {

// The first place from `at` on where what follows a % could begin to match, or the text's end.
std::size_t next_candidate(std::string_view text, std::size_t at, char wanted) {
  if (wanted == '%' || wanted == '_' || wanted == '\\') return at;
  return std::min(text.find(wanted, at), text.size());
}

SqlError like_ends_with_escape() {
  return {SqlState::kInvalidEscapeSequence, "LIKE pattern must not end with escape character"};
}

// After a mismatch only the latest % needs to take more, so this never recurses.
bool matches_like(std::string_view text, std::string_view pattern, const EvalContext& context) {
  constexpr std::size_t kNone = std::string_view::npos;
  constexpr std::size_t kWorkBetweenChecks = 1 << 14;
  std::size_t unchecked_work = 0;
  std::size_t at = 0;
  std::size_t next = 0;
  std::size_t after_percent = kNone;
  std::size_t retry_at = 0;
  while (at < text.size()) {
    const char wanted = next < pattern.size() ? pattern[next++] : '\0';
    if (wanted == '%') {
      if (next == pattern.size()) return true;
      after_percent = next;
      at = retry_at = next_candidate(text, at, pattern[next]);
      continue;
    }
    if (wanted == '_') {
      at += utf8_char_size(text[at]);
      continue;
    }
    if (wanted == '\\' && next == pattern.size()) throw like_ends_with_escape();
    if (text[at++] == (wanted == '\\' ? pattern[next++] : wanted)) continue;
    if (after_percent == kNone) return false;
    unchecked_work += next - after_percent + 1;
    if (unchecked_work > kWorkBetweenChecks) {
      unchecked_work = 0;
      context.check_interrupt();
    }
    retry_at += utf8_char_size(text[retry_at]);
    at = retry_at = next_candidate(text, retry_at, pattern[after_percent]);
    next = after_percent;
  }
  // PostgreSQL looks past the wildcards that follow a % before it sees that the text has run out.
  if (after_percent != kNone && pattern.ends_with('\\') &&
      pattern.find_first_not_of("%_", after_percent) == pattern.size() - 1 &&
      pattern.find('_', next) == kNone) {
    throw like_ends_with_escape();
  }
  return pattern.find_first_not_of('%', next) == kNone;
}

template <bool kNegated>
Value like_operator(const Call& call) {
  return Value::from_bool(matches_like(call.bytes(0), call.bytes(1), call.context) != kNegated);
}

template <bool kNegated>
Value ilike_operator(const Call& call) {
  std::string text;
  std::string pattern;
  append_lower_case(call.bytes(0), text);
  append_lower_case(call.bytes(1), pattern);
  return Value::from_bool(matches_like(text, pattern, call.context) != kNegated);
}

// Rewrites a pattern so that its escape character is the backslash.
Value like_escape(const Call& call) {
  const Bytes escape = call.bytes(1);
  if (utf8_length(escape) > 1) {
    throw SqlError(SqlState::kInvalidEscapeSequence, "invalid escape string")
        .hint("Escape string must be empty or one character.");
  }
  std::string pattern;
  bool is_escaped = false;
  for (Bytes rest = call.bytes(0); !rest.empty();) {
    const Bytes character = utf8_prefix(rest, 1);
    rest.remove_prefix(character.size());
    const bool starts_escape = !is_escaped && character == escape;
    if (starts_escape || (!is_escaped && character == "\\")) pattern += '\\';
    if (!starts_escape) pattern += character;
    is_escaped = starts_escape;
  }
  return call.copy(pattern);
}

}  // namespace

void add_like_functions(FunctionRegistry& registry) {
  for (const std::string_view type : {"text", "name", "bpchar"}) {
    const std::string operands = fmt::format("({}, text) -> bool", type);
    registry.add("~~" + operands, like_operator<false>).asks(SearchStrategy::kLike);
    registry.add("!~~" + operands, like_operator<true>).negation();
    registry.add("~~*" + operands, ilike_operator<false>).asks(SearchStrategy::kLikeIgnoringCase);
    registry.add("!~~*" + operands, ilike_operator<true>).negation();
  }
  registry.add("like_escape(text, text) -> text", like_escape);
}

}  // namespace sw
