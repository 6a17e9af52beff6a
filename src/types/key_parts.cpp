#include "types/key_parts.h"

#include <limits>

#include "types/conversion.h"
#include "types/ordering.h"

namespace sw {
namespace {

constexpr std::uint64_t kFloatSignBit = std::uint64_t{1} << 63;
constexpr char kPresentMember = 1;
constexpr char kNullMember = 2;

}  // namespace

Bytes take_key_bytes(Bytes& key, std::size_t size) {
  if (size > key.size()) throw corrupted("index key ends too soon");
  const Bytes taken = key.substr(0, size);
  key.remove_prefix(size);
  return taken;
}

void invert_key(std::string& key, std::size_t start) {
  for (std::size_t i = start; i < key.size(); ++i) key[i] = static_cast<char>(~key[i]);
}

std::int64_t read_integer_key(Bytes& key, bool inverted) {
  const int mask = inverted ? 0xFF : 0;
  const int first = take_key_byte(key) ^ mask;
  if (first >= kFirstSmallKey && first <= kLastSmallKey) return first - kZeroKey;

  const bool negative = first < kFirstSmallKey;
  const int size = negative ? kFirstSmallKey - first : first - kLastSmallKey;
  std::uint64_t bits = negative ? UINT64_MAX : 0;
  for (const char byte : take_key_bytes(key, size)) {
    bits = (bits << 8) | static_cast<unsigned char>(byte ^ mask);
  }
  return static_cast<std::int64_t>(bits);
}

void append_text_key(Bytes text, std::string& out) {
  out.append(text);
  out.push_back('\0');
}

Bytes read_text_key(Bytes& key) {
  const Bytes text = take_key_bytes(key, key.find('\0'));
  key.remove_prefix(1);
  return text;
}

void append_float_key(double number, std::string& out) {
  if (std::isnan(number)) number = std::numeric_limits<double>::quiet_NaN();
  if (number == 0) number = 0;  // Drops the sign of -0.
  const auto bits = std::bit_cast<std::uint64_t>(number);
  append_big_endian((bits & kFloatSignBit) != 0 ? ~bits : bits | kFloatSignBit, out);
}

double read_float_key(Bytes& key) {
  const auto bits = parse_big_endian<std::uint64_t>(take_key_bytes(key, 8));
  return std::bit_cast<double>((bits & kFloatSignBit) != 0 ? bits ^ kFloatSignBit : ~bits);
}

void append_member_key(const Type& type, Value value, std::string& out) {
  out.push_back(value.is_null() ? kNullMember : kPresentMember);
  if (!value.is_null()) type.append_key(value, out);
}

Value read_member_key(const Type& type, Bytes& key, Arena& arena) {
  return take_key_byte(key) == kNullMember ? Value() : type.read_key(key, arena);
}

int compare_members(const Type& type, Value left, Value right) {
  if (left.is_null() || right.is_null()) return three_way(left.is_null(), right.is_null());
  return type.compare(left, right);
}

}  // namespace sw
