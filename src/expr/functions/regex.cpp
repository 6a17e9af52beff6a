// POSIX regular expressions and SIMILAR TO, run by RE2 in linear time. Back references and
// lookaround, which that rules out, are refused.
#include <algorithm>
#include <list>

#include <re2/re2.h>

#include "expr/function_family.h"
#include "expr/functions/listed_rows.h"
#include "expr/functions/regex_syntax.h"
#include "types/array.h"
#include "types/conversion.h"
#include "types/utf8.h"

namespace sw {
namespace {

constexpr auto kInvalidUseOfEscapeCharacter = static_cast<SqlState>(pack_sql_state("2200C"));

struct RegexFlags {
  explicit RegexFlags(std::string_view letters) {
    for (const char& letter : letters) {
      if (letter == 'g') {
        is_global = true;
      } else if (letter == 'i' || letter == 'c') {
        ignores_case = letter == 'i';
      } else if (letter == 'n' || letter == 'm' || letter == 's') {
        is_multiline = letter != 's';
      } else if (std::string_view("bepqtwx").find(letter) != std::string_view::npos) {
        throw unsupported(fmt::format("regular expression option \"{}\"", letter));
      } else {
        throw SqlError(SqlState::kInvalidParameterValue,
                       fmt::format("invalid regular expression option: \"{}\"",
                                   utf8_prefix({&letter, letters.end()}, 1)));
      }
    }
  }

  bool is_global = false;
  bool ignores_case = false;
  bool is_multiline = false;
};

// RE2's way to make every quantifier in a group lazy.
constexpr std::string_view kLazyGroup = "(?U:";

std::unique_ptr<RE2> compile_regex(std::string_view pattern, RegexFlags flags, Alphabet alphabet) {
  constexpr std::int64_t kMaxProgramBytes = std::int64_t{32} << 20;
  const auto has = [&](std::string_view part) {
    return pattern.find(part) != std::string_view::npos;
  };
  RE2::Options options;
  options.set_log_errors(false);
  options.set_case_sensitive(!flags.ignores_case);
  options.set_dot_nl(!flags.is_multiline);
  if (alphabet == Alphabet::kUnicode) options.set_max_mem(kMaxProgramBytes);
  // POSIX prefers the longest match, which would defeat a lazy quantifier.
  options.set_longest_match(!has("*?") && !has("+?") && !has("??") && !has("}?") &&
                            !has(kLazyGroup));
  auto regex = std::make_unique<RE2>(
      (flags.is_multiline ? "(?m)" : "") + to_re2_syntax(pattern, alphabet), options);
  if (!regex->ok()) {
    throw SqlError(SqlState::kInvalidRegularExpression,
                   "invalid regular expression: " + regex->error());
  }
  return regex;
}

// The call's second argument, for matching its first. Good until this thread next asks for one.
const RE2& cached_regex(const Call& call, std::string_view flags) {
  struct Entry {
    std::string pattern;
    std::string flags;
    Alphabet alphabet;
    std::unique_ptr<RE2> regex;
  };
  constexpr std::size_t kCapacity = 16;
  thread_local std::list<Entry> recent;

  const Bytes pattern = call.bytes(1);
  const bool may_name_class = pattern.find_first_of("\\:") != Bytes::npos;
  const Alphabet alphabet = may_name_class ? alphabet_of(call.bytes(0)) : Alphabet::kAscii;
  const auto found = std::ranges::find_if(recent, [&](const Entry& entry) {
    return entry.pattern == pattern && entry.flags == flags && entry.alphabet == alphabet;
  });
  if (found != recent.end()) {
    recent.splice(recent.begin(), recent, found);
  } else {
    recent.push_front({std::string(pattern), std::string(flags), alphabet,
                       compile_regex(pattern, RegexFlags(flags), alphabet)});
    if (recent.size() > kCapacity) recent.pop_back();
  }
  return *recent.front().regex;
}

// The successive matches of the second argument in the first.
class RegexMatches {
 public:
  // The flags are argument number `flags_index`, if there are that many.
  RegexMatches(const Call& call, std::size_t flags_index)
      : context_(call.context),
        text_(call.bytes(0).empty() ? "" : call.bytes(0)),
        flags_(flags_index < call.args.size() ? call.bytes(flags_index) : ""),
        regex_(cached_regex(call, flags_)),
        groups_(regex_.NumberOfCapturingGroups() + 1) {}

  bool is_global() const { return RegexFlags(flags_).is_global; }
  void refuse_global() const {
    if (!is_global()) return;
    throw SqlError(SqlState::kInvalidParameterValue,
                   "this function does not support the \"global\" option");
  }

  // Counts characters from one.
  void start_at(std::size_t position) {
    const bool is_past_end = position - 1 > utf8_length(text_);
    from_ = utf8_prefix(text_, position - 1).size() + (is_past_end ? 1 : 0);
  }

  bool next() {
    context_.check_interrupt();
    if (from_ > text_.size() || !regex_.Match(text_, from_, text_.size(), RE2::UNANCHORED,
                                              groups_.data(), static_cast<int>(groups_.size()))) {
      return false;
    }
    from_ = end();
    if (start() == end()) from_ += end() < text_.size() ? utf8_char_size(text_[end()]) : 1;
    return true;
  }

  std::size_t start() const { return groups_[0].data() - text_.data(); }
  std::size_t end() const { return start() + groups_[0].size(); }

  // Zero is the whole match. NULL if the group took no part in it.
  Value group(std::size_t index) const {
    if (index >= groups_.size() || groups_[index].data() == nullptr) return {};
    return Value::from_bytes({groups_[index].data(), groups_[index].size()});
  }
  // The groups, or the whole match if there are none.
  std::vector<Value> captures() const {
    std::vector<Value> found;
    for (std::size_t i = groups_.size() == 1 ? 0 : 1; i < groups_.size(); ++i)
      found.push_back(group(i));
    return found;
  }

 private:
  const EvalContext& context_;
  Bytes text_;
  Bytes flags_;
  const RE2& regex_;
  std::vector<re2::StringPiece> groups_;
  std::size_t from_ = 0;
};

template <bool kIgnoresCase, bool kNegated>
Value regex_operator(const Call& call) {
  const RE2& regex = cached_regex(call, kIgnoresCase ? "i" : "");
  return Value::from_bool(RE2::PartialMatch(call.bytes(0), regex) != kNegated);
}

Value regexp_like(const Call& call) {
  RegexMatches matches(call, 2);
  matches.refuse_global();
  return Value::from_bool(matches.next());
}

// The argument, or `otherwise` if the call has too few.
std::int64_t regex_parameter(const Call& call, std::size_t index, std::string_view name,
                             std::int64_t lowest, std::int64_t otherwise) {
  if (index >= call.args.size()) return otherwise;
  if (call.integer(index) >= lowest) return call.integer(index);
  throw SqlError(SqlState::kInvalidParameterValue,
                 fmt::format("invalid value for parameter \"{}\": {}", name, call.integer(index)));
}

// After the text and the pattern, these functions take the position at which to start.
RegexMatches matches_from_start(const Call& call, std::size_t flags_index) {
  const std::int64_t start = regex_parameter(call, 2, "start", 1, 1);
  RegexMatches matches(call, flags_index);
  matches.refuse_global();
  matches.start_at(start);
  return matches;
}

Value regexp_count(const Call& call) {
  std::int64_t count = 0;
  for (RegexMatches matches = matches_from_start(call, 3); matches.next();) ++count;
  return Value::from_int(count);
}

// The match that the fourth argument counts to, or the group of it that follows the flags.
Value nth_regex_match(const Call& call, std::size_t flags_index) {
  const std::int64_t group = regex_parameter(call, flags_index + 1, "subexpr", 0, 0);
  RegexMatches matches = matches_from_start(call, flags_index);
  for (std::int64_t left = regex_parameter(call, 3, "n", 1, 1); left > 0; --left) {
    if (!matches.next()) return {};
  }
  return group == 1 ? matches.captures()[0] : matches.group(group);
}

Value regexp_substr(const Call& call) { return nth_regex_match(call, 4); }

Value regexp_instr(const Call& call) {
  const std::int64_t wants_end = regex_parameter(call, 4, "endoption", 0, 0);
  if (wants_end > 1) {
    throw SqlError(SqlState::kInvalidParameterValue, "endoption must be 0 or 1");
  }
  const Value match = nth_regex_match(call, 5);
  if (match.is_null()) return Value::from_int(0);
  const Bytes text = call.bytes(0);
  const Bytes found = match.as_bytes();
  const std::size_t start = text.empty() ? 0 : found.data() - text.data();
  const std::size_t before = utf8_length(text.substr(0, start + (wants_end ? found.size() : 0)));
  return Value::from_int(static_cast<std::int64_t>(before) + 1);
}

Value regex_substring(const Call& call) {
  RegexMatches matches(call, 2);
  return matches.next() ? matches.captures()[0] : Value();
}

Value regexp_match(const Call& call) {
  RegexMatches matches(call, 2);
  matches.refuse_global();
  return matches.next() ? make_array(matches.captures(), call.arena()) : Value();
}

std::vector<Value> regexp_matches(const Call& call, Arena& arena) {
  RegexMatches matches(call, 2);
  std::vector<Value> rows;
  while ((rows.empty() || matches.is_global()) && matches.next()) {
    rows.push_back(make_array(matches.captures(), arena));
  }
  return rows;
}

void append_replacement(Bytes replacement, const RegexMatches& matches, std::string& out) {
  while (true) {
    out += take_while(replacement, [](char c) { return c != '\\'; });
    if (!take_char(replacement, '\\')) return;
    const char next = replacement.empty() ? '\0' : replacement[0];
    if (next == '&' || (next >= '1' && next <= '9')) {
      out += matches.group(next == '&' ? 0 : next - '0').as_bytes();
      replacement.remove_prefix(1);
    } else {
      out.push_back('\\');
      take_char(replacement, '\\');
    }
  }
}

// Replaces the match that `wanted` counts to, or every one if that is zero.
Value replace_regex_matches(const Call& call, RegexMatches& matches, std::int64_t wanted) {
  std::string result;
  std::size_t copied = 0;
  for (std::int64_t number = 1; (wanted == 0 || number <= wanted) && matches.next(); ++number) {
    if (number < wanted) continue;
    result += call.bytes(0).substr(copied, matches.start() - copied);
    append_replacement(call.bytes(2), matches, result);
    check_value_size(result.size());
    copied = matches.end();
  }
  return call.copy(result.append(call.bytes(0).substr(copied)));
}

Value regexp_replace(const Call& call) {
  RegexMatches matches(call, 3);
  return replace_regex_matches(call, matches, matches.is_global() ? 0 : 1);
}

Value regexp_replace_from_start(const Call& call) {
  RegexMatches matches(call, 5);
  matches.start_at(regex_parameter(call, 3, "start", 1, 1));
  return replace_regex_matches(call, matches, regex_parameter(call, 4, "n", 0, 1));
}

// An empty match splits nothing at either end, or right after another match.
std::vector<Value> regexp_split(const Call& call, Arena&) {
  RegexMatches matches(call, 2);
  matches.refuse_global();
  const Bytes text = call.bytes(0);
  std::vector<Value> parts;
  std::size_t start = 0;
  while (matches.next()) {
    if (matches.end() == start || matches.start() == text.size()) continue;
    parts.push_back(Value::from_bytes(text.substr(start, matches.start() - start)));
    start = matches.end();
  }
  parts.push_back(Value::from_bytes(text.substr(start)));
  return parts;
}

// Turns the pattern of SIMILAR TO into a regular expression. What is marked off by escaped quotes
// becomes its only group.
std::string similar_to_regex(Bytes pattern, Bytes escape) {
  if (utf8_length(escape) > 1)
    throw SqlError(SqlState::kInvalidEscapeSequence, "invalid escape string");
  std::string regex;
  int marks = 0;
  bool is_escaped = false;
  bool is_in_class = false;
  for (Bytes rest = pattern; !rest.empty(); rest.remove_prefix(utf8_char_size(rest[0]))) {
    const Bytes character = utf8_prefix(rest, 1);
    if (is_escaped && character == "\"" && !is_in_class) {
      if (++marks > 2) {
        throw SqlError(
            kInvalidUseOfEscapeCharacter,
            "SQL regular expression may not contain more than two escape-double-quote separators");
      }
      regex += marks == 1 ? ")(" : ")(?:";
      is_escaped = false;
    } else if (is_escaped) {
      regex.append("\\").append(character);
      is_escaped = false;
    } else if (character == escape) {
      is_escaped = true;
    } else if (is_in_class || character == "[") {
      regex += character == "\\" ? "\\\\" : character;
      is_in_class = character != "]";
    } else if (character == "%" || character == "_") {
      regex += character == "%" ? ".*" : ".";
    } else {
      if (character.find_first_of("\\.^$") == 0) regex += '\\';
      regex += character == "(" ? "(?:" : character;
    }
  }
  return fmt::format("^{}{})$", marks == 0 ? "(?:" : kLazyGroup, regex);
}

Value similar_to_escape(const Call& call) {
  return call.copy(similar_to_regex(call.bytes(0), call.args.size() == 2 ? call.bytes(1) : "\\"));
}

Value similar_substring(const Call& call) {
  const Value args[] = {call[0], call.copy(similar_to_regex(call.bytes(1), call.bytes(2)))};
  return regex_substring({args, call.expr, call.context});
}

}  // namespace

void add_regex_functions(FunctionRegistry& registry) {
  for (const std::string_view type : {"text", "name", "bpchar"}) {
    const std::string operands = fmt::format("({}, text) -> bool", type);
    registry.add("~" + operands, regex_operator<false, false>);
    registry.add("!~" + operands, regex_operator<false, true>);
    registry.add("~*" + operands, regex_operator<true, false>);
    registry.add("!~*" + operands, regex_operator<true, true>);
  }
  for (const std::string parameters : {"text, text", "text, text, text"}) {
    registry.add("regexp_like(" + parameters + ") -> bool", regexp_like);
    registry.add("regexp_match(" + parameters + ") -> text[]", regexp_match);
    registry.add("regexp_replace(text, " + parameters + ") -> text", regexp_replace);
    registry.add("regexp_split_to_array(" + parameters + ") -> text[]", [](const Call& call) {
      return make_array(regexp_split(call, call.arena()), call.arena());
    });
    registry.add_set_returning("regexp_split_to_table(" + parameters + ") -> text",
                               listed_rows<regexp_split>);
    registry.add_set_returning("regexp_matches(" + parameters + ") -> text[]",
                               listed_rows<regexp_matches>);
  }
  // Each takes the first so many of its optional parameters.
  const auto add_with_options = [&](std::string head, std::initializer_list<const char*> options,
                                    std::string_view result, ScalarFunction function) {
    registry.add(fmt::format("{}) -> {}", head, result), function);
    for (const char* option : options) {
      head.append(", ").append(option);
      registry.add(fmt::format("{}) -> {}", head, result), function);
    }
  };
  add_with_options("regexp_count(text, text", {"int4", "text"}, "int4", regexp_count);
  add_with_options("regexp_substr(text, text", {"int4", "int4", "text", "int4"}, "text",
                   regexp_substr);
  add_with_options("regexp_instr(text, text", {"int4", "int4", "int4", "text", "int4"}, "int4",
                   regexp_instr);
  add_with_options("regexp_replace(text, text, text, int4", {"int4", "text"}, "text",
                   regexp_replace_from_start);
  registry.add("substring(text, text) -> text", regex_substring);
  registry.add("substring(text, text, text) -> text", similar_substring);
  registry.add("similar_to_escape(text) -> text", similar_to_escape);
  registry.add("similar_to_escape(text, text) -> text", similar_to_escape);
}

}  // namespace sw
