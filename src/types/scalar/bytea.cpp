#include "types/scalar/bytea.h"

#include <charconv>

#include "types/conversion.h"
#include "types/key_parts.h"
#include "types/scalar/string.h"
#include "types/type_family.h"
#include "types/utf8.h"

namespace sw {
namespace {

int take_hex_digit(std::string_view& text) {
  if (text.empty()) {
    throw SqlError(SqlState::kInvalidParameterValue,
                   "invalid hexadecimal data: odd number of digits");
  }
  const int digit = hex_value(text[0]);
  if (digit < 0) {
    throw SqlError(SqlState::kInvalidParameterValue,
                   fmt::format("invalid hexadecimal digit: \"{}\"", utf8_prefix(text, 1)));
  }
  text.remove_prefix(1);
  return digit;
}

class ByteaType final : public TextType {
 public:
  ByteaType() : TextType({.oid = type_oid::kBytea, .name = "bytea"}) {}

  Value parse_text(std::string_view text, const FormatContext&, Arena& arena) const override {
    const bool is_hex = text.starts_with("\\x");
    return Value::from_bytes(
        arena.copy(is_hex ? decode_hex(text.substr(2)) : decode_escapes(text)));
  }
  void append_text(Value value, const FormatContext&, std::string& out) const override {
    out += "\\x";
    append_hex(value.as_bytes(), out);
  }
  Value parse_binary(Bytes bytes, const FormatContext&, Arena& arena) const override {
    return Value::from_bytes(arena.copy(bytes));
  }

  // Zero ends a key, so bytes 0 and 1 are written as 1 1 and 1 2.
  void append_key(Value value, std::string& out) const override {
    for (const char byte : value.as_bytes()) {
      const bool is_escaped = byte == 0 || byte == 1;
      if (is_escaped) out.push_back(1);
      out.push_back(is_escaped ? static_cast<char>(byte + 1) : byte);
    }
    out.push_back(0);
  }
  Value read_key(Bytes& key, Arena& arena) const override {
    Bytes escaped = read_text_key(key);
    char* bytes = arena.allocate(escaped.size());
    std::size_t size = 0;
    while (!escaped.empty()) {
      const int byte = take_key_byte(escaped);
      bytes[size++] = static_cast<char>(byte == 1 ? take_key_byte(escaped) - 1 : byte);
    }
    return Value::from_bytes({bytes, size});
  }
  Oid key_family() const override { return oid(); }
};

}  // namespace

std::string decode_hex(std::string_view text) {
  std::string bytes;
  for (skip_spaces(text); !text.empty(); skip_spaces(text)) {
    const int high = take_hex_digit(text);
    bytes.push_back(static_cast<char>(high * 16 + take_hex_digit(text)));
  }
  return bytes;
}

std::string decode_escapes(std::string_view text) {
  std::string bytes;
  while (!text.empty()) {
    if (!take_char(text, '\\') || text.starts_with('\\')) {
      bytes.push_back(text[0]);
      text.remove_prefix(1);
      continue;
    }
    const std::string_view octal = text.substr(0, 3);
    std::uint8_t byte = 0;
    const auto [end, error] = std::from_chars(octal.begin(), octal.end(), byte, 8);
    if (error != std::errc() || end - octal.begin() != 3) {
      throw SqlError(SqlState::kInvalidTextRepresentation, "invalid input syntax for type bytea");
    }
    bytes.push_back(static_cast<char>(byte));
    text.remove_prefix(3);
  }
  return bytes;
}

void add_bytea_type(TypeList& types) { types.add(std::make_unique<ByteaType>(), 1001); }

}  // namespace sw
