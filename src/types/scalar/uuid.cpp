#include "types/conversion.h"
#include "types/key_parts.h"
#include "types/scalar/string.h"
#include "types/type_family.h"

namespace sw {
namespace {

class UuidType final : public TextType {
 public:
  UuidType() : TextType({.oid = type_oid::kUuid, .name = "uuid", .length = kSize}) {}

  Value parse_text(std::string_view text, const FormatContext&, Arena& arena) const override {
    std::string_view rest = text;
    const bool has_braces = take_char(rest, '{');
    char* bytes = arena.allocate(kSize);
    for (std::size_t i = 0; i < kSize; ++i) {
      if (i > 0 && i % 2 == 0) take_char(rest, '-');
      if (rest.size() < 2 || hex_value(rest[0]) < 0 || hex_value(rest[1]) < 0) {
        throw invalid_input("uuid", text);
      }
      bytes[i] = static_cast<char>(hex_value(rest[0]) * 16 + hex_value(rest[1]));
      rest.remove_prefix(2);
    }
    if (rest != (has_braces ? "}" : "")) throw invalid_input("uuid", text);
    return Value::from_bytes({bytes, kSize});
  }

  void append_text(Value value, const FormatContext&, std::string& out) const override {
    ByteReader in(value.as_bytes());
    for (const std::size_t group : {4, 2, 2, 2, 6}) {
      append_hex(in.bytes(group), out);
      if (!in.at_end()) out.push_back('-');
    }
  }

  Value parse_binary(Bytes bytes, const FormatContext&, Arena& arena) const override {
    if (bytes.size() != kSize) throw invalid_binary();
    return Value::from_bytes(arena.copy(bytes));
  }

  void append_key(Value value, std::string& out) const override { out.append(value.as_bytes()); }
  Value read_key(Bytes& key, Arena& arena) const override {
    return Value::from_bytes(arena.copy(take_key_bytes(key, kSize)));
  }
  Oid key_family() const override { return oid(); }

 private:
  static constexpr std::size_t kSize = 16;
};

}  // namespace

void add_uuid_type(TypeList& types) { types.add(std::make_unique<UuidType>(), 2951); }

}  // namespace sw
