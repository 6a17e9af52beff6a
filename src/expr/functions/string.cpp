#include "types/scalar/string.h"

#include <vector>

#include "expr/function_family.h"
#include "expr/functions/string_slicing.h"
#include "types/scalar/integer.h"
#include "types/utf8.h"

namespace sw {
namespace {

constexpr std::size_t kNotFound = std::string_view::npos;

Value count_value(std::size_t count) { return Value::from_int(static_cast<std::int64_t>(count)); }

Bytes skip_characters(Bytes text, std::size_t count) {
  return text.substr(utf8_prefix(text, count).size());
}

Value text_length(const Call& call) { return count_value(utf8_length(call.bytes(0))); }

Value padded_length(const Call& call) {
  return count_value(utf8_length(without_padding(call.bytes(0))));
}

Value text_substring(const Call& call) {
  const auto [skipped, length] = substring_range(call);
  return Value::from_bytes(utf8_prefix(skip_characters(call.bytes(0), skipped), length));
}

// Of `count` characters, or of all but the last -count.
Bytes leading_characters(Bytes text, std::int64_t count) {
  if (count < 0) count += static_cast<std::int64_t>(utf8_length(text));
  return utf8_prefix(text, std::max<std::int64_t>(count, 0));
}

Value text_left(const Call& call) {
  return Value::from_bytes(leading_characters(call.bytes(0), call.integer(1)));
}

Value text_right(const Call& call) {
  const Bytes text = call.bytes(0);
  if (call.integer(1) == 0) return Value::from_bytes("");
  return Value::from_bytes(text.substr(leading_characters(text, -call.integer(1)).size()));
}

Value text_position(const Call& call) {
  const std::size_t found = call.bytes(0).find(call.bytes(1));
  return count_value(found == kNotFound ? 0 : utf8_length(call.bytes(0).substr(0, found)) + 1);
}

Value text_overlay(const Call& call) {
  if (call.integer(2) < 1)
    throw SqlError(SqlState::kSubstringError, "negative substring length not allowed");
  const std::int64_t kept = call.integer(2) - 1;
  const std::int64_t replaced =
      call.args.size() == 4 ? call.integer(3) : count_value(utf8_length(call.bytes(1))).as_int();
  const Value front = concatenate(utf8_prefix(call.bytes(0), kept), call.bytes(1), call.arena());
  const std::int64_t resumed = narrow_integer<std::int32_t>(call.integer(2) + replaced);
  const Bytes back = skip_characters(call.bytes(0), std::max<std::int64_t>(resumed - 1, 0));
  return concatenate(front.as_bytes(), back, call.arena());
}

template <void (*kAppend)(std::string_view, std::string&)>
Value change_case(const Call& call) {
  std::string changed;
  kAppend(call.bytes(0), changed);
  return call.copy(changed);
}

Value text_initcap(const Call& call) {
  std::string result;
  bool is_in_word = false;
  for (Bytes rest = call.bytes(0); !rest.empty();) {
    (is_in_word ? append_lower_case : append_upper_case)(utf8_prefix(rest, 1), result);
    is_in_word = is_alphanumeric(take_code_point(rest));
  }
  return call.copy(result);
}

template <bool kFront, bool kBack>
Value text_trim(const Call& call) {
  const Bytes unwanted = call.args.size() == 2 ? call.bytes(1) : " ";
  Bytes text = call.bytes(0);
  while (kFront && !text.empty() && unwanted.find(utf8_prefix(text, 1)) != kNotFound) {
    text = skip_characters(text, 1);
  }
  while (kBack && !text.empty()) {
    const Bytes shorter = utf8_clip(text, text.size() - 1);
    if (unwanted.find(text.substr(shorter.size())) == kNotFound) break;
    text = shorter;
  }
  return Value::from_bytes(text);
}

// `count` times, then `tail`.
Bytes repeat_bytes(Bytes unit, std::size_t count, Bytes tail, Arena& arena) {
  const std::size_t size = unit.size() * count + tail.size();
  check_value_size(size);
  char* const start = arena.allocate(size);
  char* next = start;
  for (; count > 0 && !unit.empty(); --count) next = std::ranges::copy(unit, next).out;
  std::ranges::copy(tail, next);
  return {start, size};
}

Value text_repeat(const Call& call) {
  const std::size_t count = std::max<std::int64_t>(call.integer(1), 0);
  return Value::from_bytes(repeat_bytes(call.bytes(0), count, "", call.arena()));
}

template <bool kFront>
Value text_pad(const Call& call) {
  const std::size_t length = std::max<std::int64_t>(call.integer(1), 0);
  const Bytes text = utf8_prefix(call.bytes(0), length);
  const Bytes fill = call.args.size() == 3 ? call.bytes(2) : " ";
  if (fill.empty()) return Value::from_bytes(text);
  const std::size_t missing = length - utf8_length(text);
  const std::size_t fill_length = utf8_length(fill);
  const Bytes padding = repeat_bytes(fill, missing / fill_length,
                                     utf8_prefix(fill, missing % fill_length), call.arena());
  return kFront ? concatenate(padding, text, call.arena())
                : concatenate(text, padding, call.arena());
}

Value text_replace(const Call& call) {
  const Bytes from = call.bytes(1);
  if (from.empty()) return call[0];
  std::string result;
  Bytes rest = call.bytes(0);
  for (std::size_t found = rest.find(from); found != kNotFound; found = rest.find(from)) {
    result.append(rest.substr(0, found)).append(call.bytes(2));
    check_value_size(result.size());
    rest.remove_prefix(found + from.size());
  }
  return concatenate(result, rest, call.arena());
}

Value text_translate(const Call& call) {
  std::string result;
  for (Bytes rest = call.bytes(0); !rest.empty(); rest = skip_characters(rest, 1)) {
    Bytes character = utf8_prefix(rest, 1);
    if (const std::size_t found = call.bytes(1).find(character); found != kNotFound) {
      const std::size_t index = utf8_length(call.bytes(1).substr(0, found));
      character = utf8_prefix(skip_characters(call.bytes(2), index), 1);
    }
    result += character;
  }
  return call.copy(result);
}

Value text_reverse(const Call& call) {
  const Bytes text = call.bytes(0);
  char* reversed = call.arena().allocate(text.size());
  for (Bytes rest = text; !rest.empty(); rest = skip_characters(rest, 1)) {
    const Bytes character = utf8_prefix(rest, 1);
    std::ranges::copy(character, reversed + rest.size() - character.size());
  }
  return Value::from_bytes({reversed, text.size()});
}

Value text_split_part(const Call& call) {
  const std::int64_t field = call.integer(2);
  if (field == 0)
    throw SqlError(SqlState::kInvalidParameterValue, "field position must not be zero");
  const std::vector<Value> parts = split_text(call.bytes(0), call.bytes(1));
  const std::int64_t index = field > 0 ? field - 1 : std::ssize(parts) + field;
  return index >= 0 && index < std::ssize(parts) ? parts[index] : Value::from_bytes("");
}

Value text_ascii(const Call& call) {
  Bytes text = call.bytes(0);
  return Value::from_int(text.empty() ? 0 : take_code_point(text));
}

Value text_chr(const Call& call) {
  const std::int64_t code = call.integer(0);
  if (code < 0)
    throw SqlError(SqlState::kInvalidParameterValue, "character number must be positive");
  if (code == 0 || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) {
    throw SqlError(SqlState::kProgramLimitExceeded,
                   fmt::format("requested character not valid for encoding: {}", code));
  }
  std::string character;
  append_code_point(static_cast<char32_t>(code), character);
  return call.copy(character);
}

}  // namespace

std::vector<Value> split_text(Bytes text, Bytes delimiter) {
  std::vector<Value> parts;
  while (!delimiter.empty()) {
    const std::size_t found = text.find(delimiter);
    if (found == kNotFound) break;
    parts.push_back(Value::from_bytes(text.substr(0, found)));
    text.remove_prefix(found + delimiter.size());
  }
  parts.push_back(Value::from_bytes(text));
  return parts;
}

void add_string_functions(FunctionRegistry& registry) {
  for (const std::string name : {"length", "char_length", "character_length"}) {
    registry.add(name + "(text) -> int4", text_length);
    registry.add(name + "(bpchar) -> int4", padded_length);
  }
  for (const std::string name : {"substr", "substring"}) {
    registry.add(name + "(text, int4) -> text", text_substring);
    registry.add(name + "(text, int4, int4) -> text", text_substring);
  }
  for (const std::string parameters : {"(text) -> text", "(text, text) -> text"}) {
    registry.add("btrim" + parameters, text_trim<true, true>);
    registry.add("ltrim" + parameters, text_trim<true, false>);
    registry.add("rtrim" + parameters, text_trim<false, true>);
  }
  for (const std::string parameters : {"(text, int4) -> text", "(text, int4, text) -> text"}) {
    registry.add("lpad" + parameters, text_pad<true>);
    registry.add("rpad" + parameters, text_pad<false>);
  }
  for (const std::string name : {"starts_with", "^@"}) {
    registry.add(name + "(text, text) -> bool", [](const Call& call) {
      return Value::from_bool(call.bytes(0).starts_with(call.bytes(1)));
    });
  }
  registry.add("||(text, text) -> text", [](const Call& call) {
    return concatenate(call.bytes(0), call.bytes(1), call.arena());
  });
  registry.add("left(text, int4) -> text", text_left);
  registry.add("right(text, int4) -> text", text_right);
  registry.add("strpos(text, text) -> int4", text_position);
  registry.add("position(text, text) -> int4", text_position);
  registry.add("overlay(text, text, int4) -> text", text_overlay);
  registry.add("overlay(text, text, int4, int4) -> text", text_overlay);
  registry.add("lower(text) -> text", change_case<append_lower_case>);
  registry.add("upper(text) -> text", change_case<append_upper_case>);
  registry.add("initcap(text) -> text", text_initcap);
  registry.add("repeat(text, int4) -> text", text_repeat);
  registry.add("replace(text, text, text) -> text", text_replace);
  registry.add("translate(text, text, text) -> text", text_translate);
  registry.add("reverse(text) -> text", text_reverse);
  registry.add("split_part(text, text, int4) -> text", text_split_part);
  registry.add("ascii(text) -> int4", text_ascii);
  registry.add("chr(int4) -> text", text_chr);
}

}  // namespace sw
