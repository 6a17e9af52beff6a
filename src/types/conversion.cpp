#include "types/conversion.h"

#include <charconv>

namespace sw {

void check_value_size(std::size_t size) {
  if (size > kMaxValueBytes) {
    throw SqlError(SqlState::kProgramLimitExceeded, "requested length too large")
        .detail(fmt::format("A value may take {} bytes.", kMaxValueBytes));
  }
}

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = to_lower(c);
  return lower;
}

bool equals_ignoring_case(std::string_view left, std::string_view right) {
  return std::ranges::equal(left, right, [](char a, char b) { return to_lower(a) == to_lower(b); });
}

std::string_view trim_spaces(std::string_view text) {
  skip_spaces(text);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

void skip_spaces(std::string_view& text) { take_while(text, is_space); }

bool take_char(std::string_view& text, char expected) {
  if (!text.starts_with(expected)) return false;
  text.remove_prefix(1);
  return true;
}

std::string_view take_while(std::string_view& text, bool (*matches)(char)) {
  std::size_t size = 0;
  while (size < text.size() && matches(text[size])) ++size;
  const std::string_view taken = text.substr(0, size);
  text.remove_prefix(size);
  return taken;
}

bool take_minus(std::string_view& text) { return !take_char(text, '+') && take_char(text, '-'); }

void append_integer(std::int64_t number, std::string& out, std::size_t width) {
  char buffer[20];
  const char* end = std::to_chars(buffer, buffer + sizeof buffer, number).ptr;
  std::string_view digits(buffer, end - buffer);
  if (take_char(digits, '-')) out.push_back('-');
  if (digits.size() < width) out.append(width - digits.size(), '0');
  out.append(digits);
}

void append_hex(Bytes bytes, std::string& out) {
  static constexpr std::string_view kDigits = "0123456789abcdef";
  for (const char byte : bytes) {
    out.push_back(kDigits[(byte >> 4) & 0xF]);
    out.push_back(kDigits[byte & 0xF]);
  }
}

SqlError invalid_input(std::string_view type_name, std::string_view text) {
  return {SqlState::kInvalidTextRepresentation,
          fmt::format("invalid input syntax for type {}: \"{}\"", type_name, text)};
}

SqlError invalid_binary() {
  return {SqlState::kInvalidBinaryRepresentation, "incorrect binary data format"};
}

SqlError division_by_zero() { return {SqlState::kDivisionByZero, "division by zero"}; }

Bytes BinaryInput::bytes(std::size_t size) {
  if (size > in_.size()) {
    throw SqlError(SqlState::kProtocolViolation, "insufficient data left in message");
  }
  const Bytes taken = in_.substr(0, size);
  in_.remove_prefix(size);
  return taken;
}

void BinaryInput::finish() const {
  if (!in_.empty()) throw invalid_binary();
}

}  // namespace sw
