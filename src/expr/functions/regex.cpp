// The operators and functions that take a regular expression, or a pattern of SIMILAR TO. The text
// is always their first argument, and the pattern their second.
#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>

#include "base/sql_error.h"
#include "expr/function_family.h"
#include "expr/functions/listed_rows.h"
#include "expr/functions/similar_to.h"
#include "expr/regex/matcher.h"
#include "types/array.h"
#include "types/conversion.h"
#include "types/utf8.h"

namespace sw {
namespace {

struct RegexFlags {
  regex::Options options;
  bool is_global = false;
};

// They are argument number `index`, if there are that many.
RegexFlags regex_flags(const Call& call, std::size_t index) {
  RegexFlags flags;
  for (Bytes rest = index < call.args.size() ? call.bytes(index) : ""; !rest.empty();
       rest.remove_prefix(1)) {
    // Whatever its manual says, PostgreSQL takes the flag e to mean b. Only (?e) is extended.
    const char letter = rest[0] == 'e' ? 'b' : rest[0];
    if (letter == 'g') {
      flags.is_global = true;
    } else if (!flags.options.apply(letter)) {
      throw SqlError(
          SqlState::kInvalidParameterValue,
          fmt::format("invalid regular expression option: \"{}\"", utf8_prefix(rest, 1)));
    }
  }
  return flags;
}

// The flags of a function that has no use for g.
regex::Options regex_options(const Call& call, std::size_t index) {
  const RegexFlags flags = regex_flags(call, index);
  if (!flags.is_global) return flags.options;
  throw SqlError(SqlState::kInvalidParameterValue,
                 "this function does not support the \"global\" option");
}

// The argument, or `otherwise` if the call has too few.
std::int64_t regex_parameter(const Call& call, std::size_t index, std::string_view name,
                             std::int64_t lowest, std::int64_t otherwise) {
  if (index >= call.args.size()) return otherwise;
  if (call.integer(index) >= lowest) return call.integer(index);
  throw SqlError(SqlState::kInvalidParameterValue,
                 fmt::format("invalid value for parameter \"{}\": {}", name, call.integer(index)));
}

// `start` counts characters from one.
regex::Matcher regex_matcher(const Call& call, regex::Options options, std::size_t start = 1) {
  const Bytes text = call.bytes(0);
  const bool is_past_end = start > 1 && start - 1 > utf8_length(text);
  return {regex::cached_regex(call.bytes(1), options, call.context.interrupt), text,
          is_past_end ? text.size() + 1 : utf8_prefix(text, start - 1).size(),
          call.context.interrupt};
}

Value matched_text(const Call& call, std::optional<regex::Span> span) {
  return span ? Value::from_bytes(call.bytes(0).substr(span->begin, span->size())) : Value();
}

// Where a pattern has no groups, the whole match stands in for the first.
std::optional<regex::Span> group_or_whole(regex::Matcher& matcher, std::size_t number) {
  return matcher.group(number == 1 && matcher.group_count() == 0 ? 0 : number);
}

Value array_of_groups(const Call& call, regex::Matcher& matcher, Arena& arena) {
  std::vector<Value> groups(std::max<std::size_t>(matcher.group_count(), 1));
  for (std::size_t i = 0; i < groups.size(); ++i) {
    groups[i] = matched_text(call, group_or_whole(matcher, i + 1));
  }
  return make_array(groups, arena);
}

template <bool kIgnoresCase, bool kNegated>
Value regex_operator(const Call& call) {
  const bool has_match = regex_matcher(call, {.ignores_case = kIgnoresCase}).has_match();
  return Value::from_bool(has_match != kNegated);
}

Value regexp_like(const Call& call) {
  return Value::from_bool(regex_matcher(call, regex_options(call, 2)).has_match());
}

Value regexp_count(const Call& call) {
  const std::int64_t start = regex_parameter(call, 2, "start", 1, 1);
  regex::Matcher matcher = regex_matcher(call, regex_options(call, 3), start);
  std::int64_t count = 0;
  while (matcher.next()) ++count;
  return Value::from_int(count);
}

// The match that the fourth argument counts to, or the group of it that follows the flags.
std::optional<regex::Span> nth_regex_match(const Call& call, std::size_t flags_index) {
  const std::int64_t start = regex_parameter(call, 2, "start", 1, 1);
  const std::int64_t wanted = regex_parameter(call, 3, "n", 1, 1);
  const std::int64_t group = regex_parameter(call, flags_index + 1, "subexpr", 0, 0);
  regex::Matcher matcher = regex_matcher(call, regex_options(call, flags_index), start);
  for (std::int64_t number = 1; number <= wanted; ++number) {
    if (!matcher.next()) return std::nullopt;
  }
  return group_or_whole(matcher, group);
}

Value regexp_substr(const Call& call) { return matched_text(call, nth_regex_match(call, 4)); }

Value regexp_instr(const Call& call) {
  const std::int64_t wants_end = regex_parameter(call, 4, "endoption", 0, 0);
  if (wants_end > 1) {
    throw SqlError(SqlState::kInvalidParameterValue, "endoption must be 0 or 1");
  }
  const std::optional<regex::Span> span = nth_regex_match(call, 5);
  if (!span) return Value::from_int(0);
  const Bytes before = call.bytes(0).substr(0, wants_end == 1 ? span->end : span->begin);
  return Value::from_int(static_cast<std::int64_t>(utf8_length(before)) + 1);
}

Value regex_substring(const Call& call) {
  regex::Matcher matcher = regex_matcher(call, {});
  return matcher.next() ? matched_text(call, group_or_whole(matcher, 1)) : Value();
}

Value regexp_match(const Call& call) {
  regex::Matcher matcher = regex_matcher(call, regex_options(call, 2));
  return matcher.next() ? array_of_groups(call, matcher, call.arena()) : Value();
}

std::vector<Value> regexp_matches(const Call& call, Arena& arena) {
  const RegexFlags flags = regex_flags(call, 2);
  regex::Matcher matcher = regex_matcher(call, flags.options);
  std::vector<Value> rows;
  while ((rows.empty() || flags.is_global) && matcher.next()) {
    rows.push_back(array_of_groups(call, matcher, arena));
  }
  return rows;
}

// The third argument, with the groups that it names filled in.
void append_replacement(const Call& call, regex::Matcher& matcher, std::string& out) {
  constexpr std::size_t kLongReplacementBytes = 256;
  Bytes replacement = call.bytes(2);
  if (replacement.size() > kLongReplacementBytes) call.context.check_interrupt();
  while (true) {
    out += take_while(replacement, [](char c) { return c != '\\'; });
    check_value_size(out.size());
    if (!take_char(replacement, '\\')) return;
    const char next = replacement.empty() ? '\0' : replacement[0];
    if (next == '&' || (next >= '1' && next <= '9')) {
      out += matched_text(call, matcher.group(next == '&' ? 0 : next - '0')).as_bytes();
      replacement.remove_prefix(1);
    } else {
      out.push_back('\\');
      take_char(replacement, '\\');
    }
  }
}

// Replaces the match that `wanted` counts to, or every one if that is zero.
Value replace_regex_matches(const Call& call, regex::Options options, std::int64_t start,
                            std::int64_t wanted) {
  regex::Matcher matcher = regex_matcher(call, options, start);
  std::string result;
  std::size_t copied = 0;
  for (std::int64_t number = 1; (wanted == 0 || number <= wanted) && matcher.next(); ++number) {
    if (number < wanted) continue;
    result += call.bytes(0).substr(copied, matcher.match().begin - copied);
    append_replacement(call, matcher, result);
    copied = matcher.match().end;
  }
  result += call.bytes(0).substr(copied);
  check_value_size(result.size());
  return call.copy(result);
}

Value regexp_replace(const Call& call) {
  const RegexFlags flags = regex_flags(call, 3);
  return replace_regex_matches(call, flags.options, 1, flags.is_global ? 0 : 1);
}

Value regexp_replace_from_start(const Call& call) {
  const std::int64_t start = regex_parameter(call, 3, "start", 1, 1);
  const std::int64_t wanted = regex_parameter(call, 4, "n", 0, 1);
  return replace_regex_matches(call, regex_flags(call, 5).options, start, wanted);
}

// An empty match splits nothing at either end, or right after another match.
std::vector<Value> regexp_split(const Call& call, Arena&) {
  regex::Matcher matcher = regex_matcher(call, regex_options(call, 2));
  const Bytes text = call.bytes(0);
  std::vector<Value> parts;
  std::size_t start = 0;
  while (matcher.next()) {
    const regex::Span match = matcher.match();
    if (match.end == start || match.begin == text.size()) continue;
    parts.push_back(Value::from_bytes(text.substr(start, match.begin - start)));
    start = match.end;
  }
  parts.push_back(Value::from_bytes(text.substr(start)));
  return parts;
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
    registry.add("!~" + operands, regex_operator<false, true>).negation();
    registry.add("~*" + operands, regex_operator<true, false>);
    registry.add("!~*" + operands, regex_operator<true, true>).negation();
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
