#include "types/scalar/bit_string.h"

#include "types/conversion.h"
#include "types/key_parts.h"
#include "types/ordering.h"
#include "types/type_family.h"
#include "types/utf8.h"

namespace sw {
namespace {

constexpr SqlState kBitStringTooLong = sql_state("22001");

// The modifier is the length of a bit, and the greatest length of a varbit.
class BitStringType final : public Type {
 public:
  BitStringType(Oid oid, const char* name, const char* sql_name)
      : Type({.oid = oid,
              .name = name,
              .sql_name = sql_name,
              .category = TypeCategory::kBitString,
              .is_preferred = oid == type_oid::kVarbit}) {}

  std::string display_name(std::int32_t modifier) const override {
    return Type::display_name() + (modifier < 0 ? "" : fmt::format("({})", modifier));
  }
  std::int32_t parse_modifier(std::span<const std::int32_t> arguments) const override {
    constexpr std::int32_t kMaxLength = 80 << 20;
    std::string problem;
    if (arguments.size() != 1) {
      problem = "invalid type modifier";
    } else if (arguments[0] < 1) {
      problem = fmt::format("length for type {} must be at least 1", name());
    } else if (arguments[0] > kMaxLength) {
      problem = fmt::format("length for type {} cannot exceed {}", name(), kMaxLength);
    }
    if (!problem.empty()) throw SqlError(SqlState::kInvalidParameterValue, problem);
    return arguments[0];
  }
  Value apply_modifier(Value value, std::int32_t modifier, bool is_explicit,
                       Arena& arena) const override {
    const BitString bits(value);
    const auto length = static_cast<std::size_t>(modifier);
    const bool varies = oid() == type_oid::kVarbit;
    if (modifier < 0 || bits.size() == length || (varies && bits.size() < length)) return value;
    if (is_explicit) return BitStringBuilder().add(bits, 0, length).finish(arena);
    if (varies) {
      throw SqlError(kBitStringTooLong,
                     fmt::format("bit string too long for type {}", display_name(modifier)));
    }
    throw SqlError(kStringDataLengthMismatch,
                   fmt::format("bit string length {} does not match type {}", bits.size(),
                               display_name(modifier)));
  }

  // Binary digits, perhaps after a b, or hexadecimal ones after an x.
  Value parse_text(std::string_view text, const FormatContext&, Arena& arena) const override {
    const bool is_hex = take_char(text, 'x') || take_char(text, 'X');
    if (!is_hex && !take_char(text, 'b')) take_char(text, 'B');
    const std::size_t digit_bits = is_hex ? 4 : 1;
    BitStringBuilder bits;
    for (; !text.empty(); text.remove_prefix(1)) {
      const auto digit = static_cast<unsigned>(hex_value(text[0]));
      if (digit >> digit_bits != 0) {
        throw SqlError(SqlState::kInvalidTextRepresentation,
                       fmt::format("\"{}\" is not a valid {} digit", utf8_prefix(text, 1),
                                   is_hex ? "hexadecimal" : "binary"));
      }
      bits.add_byte(digit << (8 - digit_bits), digit_bits);
    }
    return bits.finish(arena);
  }
  void append_text(Value value, const FormatContext&, std::string& out) const override {
    out += BitString(value).digits();
  }

  Value parse_binary(Bytes bytes, const FormatContext&, Arena& arena) const override {
    BinaryInput in(bytes);
    std::int32_t remaining = in.read<std::int32_t>();
    if (remaining < 0) throw invalid_binary();
    BitStringBuilder bits;
    for (; remaining > 0; remaining -= 8) {
      bits.add_byte(in.read<std::uint8_t>(), static_cast<std::size_t>(std::min(remaining, 8)));
    }
    in.finish();
    return bits.finish(arena);
  }
  void append_binary(Value value, const FormatContext&, std::string& out) const override {
    const BitString bits(value);
    append_big_endian(static_cast<std::int32_t>(bits.size()), out);
    out += bits.bytes();
  }

  // Padding is zeros, so a string that another starts with never has the greater bytes.
  bool is_ordered() const override { return true; }
  int compare(Value left, Value right) const override {
    const BitString a(left);
    const BitString b(right);
    const int by_bytes = three_way(a.bytes().compare(b.bytes()), 0);
    return by_bytes != 0 ? by_bytes : three_way(a.size(), b.size());
  }
  void append_key(Value value, std::string& out) const override {
    bytea_type()->append_key(Value::from_bytes(BitString(value).bytes()), out);
    out.push_back(static_cast<char>(8 - value.as_bytes().back()));
  }
  Value read_key(Bytes& key, Arena& arena) const override {
    std::string stored(bytea_type()->read_key(key, arena).as_bytes());
    stored.push_back(static_cast<char>(8 - take_key_byte(key)));
    return Value::from_bytes(arena.copy(stored));
  }
  Oid key_family() const override { return type_oid::kVarbit; }
};

}  // namespace

unsigned BitString::byte_at(std::size_t position) const {
  const auto stored_byte = [all = bytes()](std::size_t index) -> unsigned {
    return index < all.size() ? static_cast<unsigned char>(all[index]) : 0U;
  };
  const unsigned pair = stored_byte(position / 8) << 8 | stored_byte(position / 8 + 1);
  return pair >> (8 - position % 8) & 0xFF;
}

std::string BitString::digits() const {
  check_value_size(size());
  std::string text(size(), '0');
  for (std::size_t i = 0; i < text.size(); ++i) {
    if ((stored_[i / 8] & 0x80 >> i % 8) != 0) text[i] = '1';
  }
  return text;
}

void BitStringBuilder::check_room_for(std::size_t count) const {
  constexpr std::size_t kMaxBits = INT32_MAX - 7;
  if (size_ + count <= kMaxBits) return;
  throw SqlError(SqlState::kProgramLimitExceeded,
                 fmt::format("bit string length exceeds the maximum allowed ({})", kMaxBits));
}

BitStringBuilder& BitStringBuilder::add_byte(unsigned byte, std::size_t count) {
  check_room_for(count);
  byte &= 0xFF00U >> count & 0xFF;
  const std::size_t used = size_ % 8;
  if (used != 0) bytes_.back() = static_cast<char>(bytes_.back() | static_cast<char>(byte >> used));
  size_ += count;
  if (size_ > 8 * bytes_.size()) bytes_.push_back(static_cast<char>(byte << (8 - used) % 8));
  return *this;
}

BitStringBuilder& BitStringBuilder::add(BitString bits, std::size_t from, std::size_t count) {
  check_room_for(count);
  for (std::size_t done = 0; done < count; done += 8) {
    add_byte(bits.byte_at(from + done), std::min<std::size_t>(count - done, 8));
  }
  return *this;
}

BitStringBuilder& BitStringBuilder::add_repeated(bool bit, std::size_t count) {
  check_room_for(count);
  for (std::size_t done = 0; done < count; done += 8) {
    add_byte(bit ? 0xFF : 0, std::min<std::size_t>(count - done, 8));
  }
  return *this;
}

Value BitStringBuilder::finish(Arena& arena) const {
  char* const stored = arena.allocate(bytes_.size() + 1);
  *std::ranges::copy(bytes_, stored).out = static_cast<char>(8 * bytes_.size() - size_);
  return Value::from_bytes({stored, bytes_.size() + 1});
}

void add_bit_string_types(TypeList& types) {
  types.add(std::make_unique<BitStringType>(type_oid::kBit, "bit", "bit"), 1561);
  types.add(std::make_unique<BitStringType>(type_oid::kVarbit, "varbit", "bit varying"), 1563);
}

}  // namespace sw
