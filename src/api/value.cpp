#include <charconv>
#include <utility>

#include <fmt/core.h>
#include <sapwood/error.h>
#include <sapwood/value.h>

#include "api/conversions.h"
#include "api/errors.h"

namespace sapwood {
namespace {

Error unreadable_as(Value::Kind kind, std::string_view wanted) {
  if (kind == Value::Kind::kNull) {
    return {"22004", fmt::format("cannot read NULL as {}", wanted), "",
            "Read it as a std::optional."};
  }
  return {"42804", fmt::format("cannot read {} as {}", sw::describe_kind(kind), wanted), "",
          "Read it as its own type, or cast it in the query."};
}

template <typename Number>
Number parse_decimal(std::string_view digits, std::string_view wanted) {
  Number number = 0;
  const char* end = digits.data() + digits.size();
  const std::from_chars_result result = std::from_chars(digits.data(), end, number);
  if (result.ec != std::errc() || result.ptr != end) {
    throw Error("22003", fmt::format("{} does not fit {}", digits, wanted));
  }
  return number;
}

}  // namespace

Value::Value(const Blob& bytes)
    : kind_(Kind::kBlob),
      bytes_(std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size())) {}

Value Value::decimal(std::string digits) {
  Value value(std::move(digits));
  value.kind_ = Kind::kDecimal;
  return value;
}

bool Value::as_bool() const {
  if (kind_ != Kind::kBool) throw unreadable_as(kind_, "a boolean");
  return integer_ != 0;
}

std::int64_t Value::as_integer(std::int64_t min, std::uint64_t max) const {
  constexpr std::string_view kWanted = "an integer of this size";
  const auto within_range = [&](auto number) {
    if (std::cmp_less(number, min) || std::cmp_greater(number, max)) {
      throw Error("22003", fmt::format("{} does not fit {}", number, kWanted));
    }
    // The caller's cast restores an unsigned number that wraps here.
    return static_cast<std::int64_t>(number);
  };
  if (kind_ == Kind::kInteger) return within_range(integer_);
  if (kind_ != Kind::kDecimal) throw unreadable_as(kind_, "an integer");

  const std::string_view digits = sw::without_zero_fraction(bytes_);
  if (digits.starts_with('-')) return within_range(parse_decimal<std::int64_t>(digits, kWanted));
  return within_range(parse_decimal<std::uint64_t>(digits, kWanted));
}

double Value::as_double() const {
  if (kind_ == Kind::kReal) return real_;
  if (kind_ == Kind::kInteger) return static_cast<double>(integer_);
  if (kind_ != Kind::kDecimal) throw unreadable_as(kind_, "a double");
  return parse_decimal<double>(bytes_, "a double");
}

const std::string& Value::as_string() const {
  if (kind_ != Kind::kText && kind_ != Kind::kDecimal) throw unreadable_as(kind_, "a string");
  return bytes_;
}

Blob Value::as_blob() const {
  if (kind_ != Kind::kBlob) throw unreadable_as(kind_, "a blob");
  const auto* first = reinterpret_cast<const std::byte*>(bytes_.data());
  return sw::with_public_errors([&] { return Blob(first, first + bytes_.size()); });
}

}  // namespace sapwood
