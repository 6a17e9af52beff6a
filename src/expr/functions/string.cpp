#include "types/scalar/string.h"

#include <cstring>
#include <optional>
#include <unordered_map>
#include <vector>

#include "base/interrupt_pacer.h"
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
  const std::size_t found = find_bytes(call.bytes(0), call.bytes(1));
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
  constexpr std::size_t kPieceBytes = 1 << 16;
  for (Bytes rest = call.bytes(0); !rest.empty();) {
    const Bytes piece = utf8_clip(rest, kPieceBytes);
    kAppend(piece, changed);
    rest.remove_prefix(piece.size());
    if (!rest.empty()) call.context.check_interrupt();
  }
  check_value_size(changed.size());
  return call.copy(changed);
}

Value text_initcap(const Call& call) {
  std::string result;
  bool is_in_word = false;
  InterruptPacer pacer(call.context.interrupt);
  for (Bytes rest = call.bytes(0); !rest.empty(); pacer.step()) {
    (is_in_word ? append_lower_case : append_upper_case)(utf8_prefix(rest, 1), result);
    is_in_word = is_alphanumeric(take_code_point(rest));
  }
  check_value_size(result.size());
  return call.copy(result);
}

// Finds characters in a list of them, in time that does not grow with a long list.
class CharacterList {
 public:
  explicit CharacterList(Bytes characters) : characters_(characters) {}

  // Where it first stands, in characters.
  std::optional<std::size_t> find(Bytes character) {
    if (characters_.size() <= kMaxScannedBytes) {
      const std::size_t found = characters_.find(character);
      if (found == kNotFound) return std::nullopt;
      return utf8_length(characters_.substr(0, found));
    }
    if (!positions_) index();
    const auto found = positions_->find(take_code_point(character));
    if (found == positions_->end()) return std::nullopt;
    return found->second;
  }

 private:
  static constexpr std::size_t kMaxScannedBytes = 128;

  void index() {
    positions_.emplace();
    std::size_t position = 0;
    for (Bytes rest = characters_; !rest.empty(); ++position) {
      positions_->try_emplace(take_code_point(rest), position);
    }
  }

  Bytes characters_;
  std::optional<std::unordered_map<char32_t, std::size_t>> positions_;
};

template <bool kFront, bool kBack>
Value text_trim(const Call& call) {
  CharacterList unwanted(call.args.size() == 2 ? call.bytes(1) : " ");
  InterruptPacer pacer(call.context.interrupt);
  Bytes text = call.bytes(0);
  for (; kFront && !text.empty() && unwanted.find(utf8_prefix(text, 1)); pacer.step()) {
    text = skip_characters(text, 1);
  }
  for (; kBack && !text.empty(); pacer.step()) {
    const Bytes shorter = utf8_clip(text, text.size() - 1);
    if (!unwanted.find(text.substr(shorter.size()))) break;
    text = shorter;
  }
  return Value::from_bytes(text);
}

Value text_repeat(const Call& call) {
  const std::size_t count = std::max<std::int64_t>(call.integer(1), 0);
  return repeat_between("", call.bytes(0), count, "", call.arena());
}

template <bool kFront>
Value text_pad(const Call& call) {
  const std::size_t length = std::max<std::int64_t>(call.integer(1), 0);
  const Bytes text = utf8_prefix(call.bytes(0), length);
  const Bytes fill = call.args.size() == 3 ? call.bytes(2) : " ";
  if (fill.empty()) return Value::from_bytes(text);
  const std::size_t missing = length - utf8_length(text);
  const std::size_t fill_length = utf8_length(fill);
  const Bytes partial = utf8_prefix(fill, missing % fill_length);
  const Bytes back = kFront ? concatenate(partial, text, call.arena()).as_bytes() : partial;
  return repeat_between(kFront ? Bytes() : text, fill, missing / fill_length, back, call.arena());
}

Value text_replace(const Call& call) {
  const Bytes from = call.bytes(1);
  const Bytes to = call.bytes(2);
  Bytes rest = call.bytes(0);
  const std::size_t count = count_occurrences(rest, from);
  if (count == 0) return call[0];
  const std::size_t size = rest.size() - count * from.size() + count * to.size();
  check_value_size(size);

  InterruptPacer pacer(call.context.interrupt);
  char* const start = call.arena().allocate(size);
  char* next = start;
  for (std::size_t i = 0; i < count; ++i, pacer.step()) {
    const std::size_t found = find_bytes(rest, from);
    next += rest.copy(next, found);
    next += to.copy(next, to.size());
    rest.remove_prefix(found + from.size());
  }
  rest.copy(next, rest.size());
  return Value::from_bytes({start, size});
}

Value text_translate(const Call& call) {
  CharacterList from(call.bytes(1));
  std::vector<Bytes> to;
  for (Bytes rest = call.bytes(2); !rest.empty(); rest = skip_characters(rest, 1)) {
    to.push_back(utf8_prefix(rest, 1));
  }
  InterruptPacer pacer(call.context.interrupt);
  std::string result;
  for (Bytes rest = call.bytes(0); !rest.empty(); rest = skip_characters(rest, 1), pacer.step()) {
    const Bytes character = utf8_prefix(rest, 1);
    const std::optional<std::size_t> position = from.find(character);
    if (!position) {
      result += character;
    } else if (*position < to.size()) {
      result += to[*position];
    }
    check_value_size(result.size());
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
  Bytes text = call.bytes(0);
  const Bytes delimiter = call.bytes(1);
  std::int64_t skipped = field - 1;
  if (field < 0)
    skipped = static_cast<std::int64_t>(count_occurrences(text, delimiter)) + 1 + field;
  for (; skipped >= 0; --skipped) {
    const std::size_t end = delimiter.empty() ? kNotFound : find_bytes(text, delimiter);
    if (skipped == 0) return Value::from_bytes(text.substr(0, end));
    if (end == kNotFound) break;
    text.remove_prefix(end + delimiter.size());
  }
  return Value::from_bytes("");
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

Value repeat_between(Bytes front, Bytes unit, std::size_t count, Bytes back, Arena& arena) {
  const std::size_t middle_size = unit.size() * count;
  const std::size_t size = front.size() + middle_size + back.size();
  check_value_size(size);
  char* const start = arena.allocate(size);
  char* const middle = std::ranges::copy(front, start).out;
  // Each copy doubles what is filled.
  for (std::size_t filled = 0; filled < middle_size;) {
    const Bytes source = filled == 0 ? unit : Bytes(middle, filled);
    filled += source.copy(middle + filled, middle_size - filled);
  }
  std::ranges::copy(back, middle + middle_size);
  return Value::from_bytes({start, size});
}

std::size_t find_bytes(Bytes text, Bytes wanted) {
  // Bytes::find() starts sooner, but may compare all of `wanted` at every position.
  constexpr std::size_t kMaxShortBytes = 8;
  if (wanted.size() <= kMaxShortBytes || text.empty()) return text.find(wanted);
  const void* found = memmem(text.data(), text.size(), wanted.data(), wanted.size());
  return found == nullptr ? kNotFound : static_cast<const char*>(found) - text.data();
}

std::size_t count_occurrences(Bytes text, Bytes wanted) {
  if (wanted.empty()) return 0;
  for (std::size_t count = 0;; ++count) {
    const std::size_t found = find_bytes(text, wanted);
    if (found == kNotFound) return count;
    text.remove_prefix(found + wanted.size());
  }
}

std::vector<Value> split_text(Bytes text, Bytes delimiter) {
  std::vector<Value> parts;
  while (!delimiter.empty()) {
    const std::size_t found = find_bytes(text, delimiter);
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
