#include <charconv>

#include "types/scalar/unsigned_word.h"
#include "types/type_family.h"

namespace sw {
namespace {

// A position in a log, spelled as its two halves in hexadecimal: "16/B374D848".
class LsnType final : public UnsignedWordType {
 public:
  LsnType() : UnsignedWordType(type_oid::kLsn, "pg_lsn") {}

  Value parse_text(std::string_view text, const FormatContext&, Arena&) const override {
    std::string_view rest = text;
    std::uint64_t high = 0;
    std::uint64_t low = 0;
    if (!take_half(rest, high) || !take_char(rest, '/') || !take_half(rest, low) || !rest.empty()) {
      throw invalid_input(name(), text);
    }
    return from_unsigned_word(high << 32 | low);
  }
  void append_text(Value value, const FormatContext&, std::string& out) const override {
    const std::uint64_t position = as_unsigned_word(value);
    out += fmt::format("{:X}/{:X}", position >> 32, position & UINT32_MAX);
  }

 private:
  static bool take_half(std::string_view& text, std::uint64_t& half) {
    const std::string_view digits = take_while(text, [](char c) { return hex_value(c) >= 0; });
    return digits.size() <= 8 &&
           std::from_chars(digits.begin(), digits.end(), half, 16).ec == std::errc();
  }
};

}  // namespace

void add_lsn_type(TypeList& types) { types.add(std::make_unique<LsnType>(), 3221); }

}  // namespace sw
