// json and jsonb. A json value is its validated text. A jsonb value is a JsonKind byte, then:
//   number  its stored form as a numeric
//   string  its UTF-8 bytes
//   boolean one byte
//   array   each element, after its size
//   object  each key and each value, after their sizes; keys are unique, shorter ones first
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/interrupt_pacer.h"
#include "types/value.h"

namespace sw {

// In the order in which they sort.
enum class JsonKind : std::uint8_t { kNull = 1, kString, kNumber, kBoolean, kArray, kObject };

// Input refuses anything deeper, so nothing deeper may be made: its dump would not restore.
inline constexpr int kMaxJsonDepth = 1000;

struct JsonMember;

// A value of either type, or a part of one. It borrows the bytes.
class JsonView {
 public:
  static JsonView of_text(Bytes text) { return {text, false}; }
  static JsonView of_binary(Bytes jsonb) { return {jsonb, true}; }

  Bytes bytes() const { return bytes_; }
  Value value() const { return Value::from_bytes(bytes_); }
  JsonKind kind() const;
  bool is_container() const { return kind() >= JsonKind::kArray; }
  // For jsonb: what follows the kind.
  Bytes payload() const { return bytes_.substr(1); }

  // An array's members have no keys, and a scalar has no members.
  std::vector<JsonMember> members(Arena& arena) const;
  // Nullopt unless this is an object with that key. Of duplicates, the last counts.
  std::optional<JsonView> field(std::string_view key, Arena& arena) const;
  // Nullopt unless this is an array that long. A negative index counts from the end.
  std::optional<JsonView> element(std::int64_t index, Arena& arena) const;

  // As ->> gives it: a string without its quotes, and NULL for a JSON null.
  Value to_sql_text(Arena& arena) const;

 private:
  JsonView(Bytes bytes, bool is_binary) : bytes_(bytes), is_binary_(is_binary) {}

  Bytes bytes_;
  bool is_binary_;
};

struct JsonMember {
  std::string_view key;
  JsonView value;
};

// These throw 22P02 for text that is not JSON.
void validate_json(std::string_view text);
Value parse_jsonb(std::string_view text, Arena& arena);
// json accepts escapes that text cannot hold. Throws 22P02 if valid JSON has an unpaired surrogate,
// and 22P05 if it has \u0000.
void check_json_escapes(std::string_view text);
// Nullopt if the text is not JSON or, with `needs_unique_keys`, if an object in it repeats a key
// or a string has an escape that text cannot hold.
std::optional<JsonKind> classify_json(std::string_view text, bool needs_unique_keys);
// Requires: valid JSON.
std::vector<JsonMember> split_json_text(std::string_view text, Arena& arena);

JsonView make_jsonb_scalar(JsonKind kind, Bytes payload, Arena& arena);
// The members must be jsonb. An object's are sorted, and of duplicates the last is kept.
JsonView make_jsonb_container(JsonKind kind, std::vector<JsonMember> members, Arena& arena);

// Both throw 54001 if it is nested more deeply than kMaxJsonDepth.
void check_jsonb_depth(JsonView jsonb, Arena& arena);
void check_json_text_depth(std::string_view text);

void append_jsonb_text(JsonView jsonb, std::string& out);
// With a line for each member.
void append_pretty_jsonb(JsonView jsonb, std::string& out);
void append_json_string(std::string_view text, std::string& out);

// The @> operator.
bool jsonb_contains(JsonView outer, JsonView inner, InterruptPacer& pacer);

}  // namespace sw
