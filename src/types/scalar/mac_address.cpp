#include "types/scalar/mac_address.h"

#include <optional>

#include "types/scalar/unsigned_word.h"
#include "types/type_family.h"

namespace sw {
namespace {

class MacAddressType : public UnsignedWordType {
 public:
  using UnsignedWordType::UnsignedWordType;

  void append_text(Value value, const FormatContext&, std::string& out) const override {
    for (int shift = 8 * (length() - 1); shift >= 0; shift -= 8) {
      out += fmt::format("{:02x}{}", as_unsigned_word(value) >> shift & 0xFF, shift > 0 ? ":" : "");
    }
  }
};

class ShortMacAddressType final : public MacAddressType {
 public:
  ShortMacAddressType() : MacAddressType(type_oid::kMacaddr, "macaddr", 6) {}

  Value parse_text(std::string_view text, const FormatContext&, Arena&) const override {
    // An x is a byte of up to two digits, and an X is one of any number.
    for (const std::string_view layout :
         {"X:X:X:X:X:X", "X-X-X-X-X-X", "xxx:xxx", "xxx-xxx", "xx.xx.xx", "xx-xx-xx", "xxxxxx"}) {
      if (const auto address = read_as(layout, text)) return from_unsigned_word(*address);
    }
    throw invalid_input(name(), text);
  }

 private:
  static std::optional<std::uint64_t> read_as(std::string_view layout, std::string_view text) {
    std::string_view rest = trim_spaces(text);
    std::uint64_t address = 0;
    bool is_too_large = false;
    for (const char place : layout) {
      if (to_lower(place) != 'x') {
        if (!take_char(rest, place)) return std::nullopt;
        continue;
      }
      skip_spaces(rest);
      std::string_view window = place == 'x' ? rest.substr(0, 2) : rest;
      const std::string_view digits = take_while(window, [](char c) { return hex_value(c) >= 0; });
      if (digits.empty()) return std::nullopt;
      rest.remove_prefix(digits.size());
      int byte = 0;
      for (const char digit : digits) byte = std::min(byte * 16 + hex_value(digit), 0x100);
      is_too_large |= byte > 0xFF;
      address = address << 8 | static_cast<std::uint8_t>(byte);
    }
    if (!rest.empty()) return std::nullopt;
    if (!is_too_large) return address;
    throw SqlError(SqlState::kNumericValueOutOfRange,
                   fmt::format(R"(invalid octet value in "macaddr" value: "{}")", text));
  }
};

class LongMacAddressType final : public MacAddressType {
 public:
  LongMacAddressType() : MacAddressType(type_oid::kMacaddr8, "macaddr8") {}

  // Six or eight pairs of digits. Any pair may be followed by a separator, always the same one.
  Value parse_text(std::string_view text, const FormatContext&, Arena&) const override {
    std::string_view rest = trim_spaces(text);
    std::uint64_t address = 0;
    int size = 0;
    char separator = 0;
    for (; size < 8 && rest.size() >= 2; ++size) {
      if (hex_value(rest[0]) < 0 || hex_value(rest[1]) < 0) break;
      address =
          address << 8 | static_cast<std::uint8_t>(hex_value(rest[0]) * 16 + hex_value(rest[1]));
      rest.remove_prefix(2);
      if (separator == 0 && rest.find_first_of(":-.") == 0) separator = rest[0];
      take_char(rest, separator);
    }
    if (!rest.empty() || (size != 6 && size != 8)) throw invalid_input(name(), text);
    return from_unsigned_word(size == 6 ? widen_mac_address(address) : address);
  }
  Value parse_binary(Bytes bytes, const FormatContext&, Arena&) const override {
    return from_unsigned_word(bytes.size() == 6 ? widen_mac_address(read_word(bytes, 6))
                                                : read_word(bytes, 8));
  }
};

}  // namespace

void add_mac_address_types(TypeList& types) {
  types.add(std::make_unique<ShortMacAddressType>(), 1040);
  types.add(std::make_unique<LongMacAddressType>(), 775);
}

}  // namespace sw
