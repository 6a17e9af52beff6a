// What the text and binary forms of all types have in common.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/bytes.h"
#include "base/sql_error.h"

namespace sw {

// No string or other single value may grow past this.
inline constexpr std::size_t kMaxValueBytes = (std::size_t{1} << 30) - 1;
// Throws 54000 above kMaxValueBytes.
void check_value_size(std::size_t size);

// These ignore the locale.
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
constexpr char to_upper(char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 32) : c; }
constexpr bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }
// -1 if it is not a hexadecimal digit.
constexpr int hex_value(char c) {
  if (is_digit(c)) return c - '0';
  return to_lower(c) >= 'a' && to_lower(c) <= 'f' ? to_lower(c) - 'a' + 10 : -1;
}

std::string to_lower(std::string_view text);
bool equals_ignoring_case(std::string_view left, std::string_view right);
std::string_view trim_spaces(std::string_view text);

// These remove what they match from the front of `text`.
void skip_spaces(std::string_view& text);
bool take_char(std::string_view& text, char expected);
std::string_view take_while(std::string_view& text, bool (*matches)(char));
// Takes a + or a -, if there is one, and says whether it was a minus.
bool take_minus(std::string_view& text);

// Zeros on the left make up at least `width` digits.
void append_integer(std::int64_t number, std::string& out, std::size_t width = 0);
void append_hex(Bytes bytes, std::string& out);

// 22P02.
SqlError invalid_input(std::string_view type_name, std::string_view text);
// 22P03.
SqlError invalid_binary();
// 22012.
SqlError division_by_zero();

template <typename T>
void append_big_endian(T number, std::string& out) {
  char bytes[sizeof(T)];
  store(bytes, number);
  std::reverse(bytes, bytes + sizeof(T));
  out.append(bytes, sizeof(T));
}

// Reads a value's binary form. Reading past the end throws 08P01.
class BinaryInput {
 public:
  explicit BinaryInput(Bytes in) : in_(in) {}

  template <typename T>
  T read() {
    const Bytes taken = bytes(sizeof(T));
    char reversed[sizeof(T)];
    std::reverse_copy(taken.begin(), taken.end(), reversed);
    return load<T>(reversed);
  }
  Bytes bytes(std::size_t size);
  std::size_t remaining() const { return in_.size(); }
  // Throws 22P03 if anything is left.
  void finish() const;

 private:
  Bytes in_;
};

// For a binary form that is one number.
template <typename T>
T parse_big_endian(Bytes bytes) {
  BinaryInput in(bytes);
  const T number = in.read<T>();
  in.finish();
  return number;
}

}  // namespace sw
