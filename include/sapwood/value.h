// A parameter, or one column of a row. It owns its bytes.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace sapwood {

using Blob = std::vector<std::byte>;

namespace detail {

// A char is left out: nobody can tell whether it means a letter or a number.
template <typename T>
concept Integer = std::integral<T> && !std::same_as<T, bool> && !std::same_as<T, char> &&
                  sizeof(T) <= sizeof(std::int64_t);

template <typename T>
concept Optional = std::same_as<T, std::optional<typename T::value_type>>;

}  // namespace detail

class Value {
 public:
  enum class Kind {
    kNull,
    kBool,     // boolean
    kInteger,  // smallint, integer, bigint, oid
    kReal,     // real, double precision
    kDecimal,  // numeric, held exactly as its digits
    kText,     // the strings, and every other type as PostgreSQL spells it
    kBlob,     // bytea
  };

  Value() = default;
  Value(std::nullptr_t) {}
  Value(std::nullopt_t) {}
  template <std::same_as<bool> T>
  Value(T truth) : kind_(Kind::kBool), integer_(truth) {}
  template <detail::Integer T>
  Value(T number) : kind_(Kind::kInteger), integer_(static_cast<std::int64_t>(number)) {
    if (!std::in_range<std::int64_t>(number)) *this = decimal(std::to_string(number));
  }
  template <std::floating_point T>
  Value(T number) : kind_(Kind::kReal), real_(static_cast<double>(number)) {}
  Value(std::string text) : kind_(Kind::kText), bytes_(std::move(text)) {}
  Value(std::string_view text) : kind_(Kind::kText), bytes_(text) {}
  // A null pointer is NULL.
  Value(const char* text) : Value(text == nullptr ? Value() : Value(std::string(text))) {}
  Value(const Blob& bytes);
  template <typename T>
  Value(const std::optional<T>& value) : Value(value ? Value(*value) : Value()) {}
  static Value decimal(std::string digits);

  Kind kind() const noexcept { return kind_; }
  bool is_null() const noexcept { return kind_ == Kind::kNull; }

  // T is bool, an integer, double, std::string, Blob, or a std::optional of one of those.
  // An integer also reads as a double. A decimal reads as a string or a double, and as an integer
  // if it is whole. Throws 42804 for any other pairing, 22003 if the number does not fit, and
  // 22004 for a NULL unless T is optional.
  template <typename T>
  T as() const& {
    if constexpr (detail::Optional<T>) {
      return is_null() ? T() : T(as<typename T::value_type>());
    } else if constexpr (std::same_as<T, bool>) {
      return as_bool();
    } else if constexpr (detail::Integer<T>) {
      return static_cast<T>(
          as_integer(std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
    } else if constexpr (std::same_as<T, double>) {
      return as_double();
    } else if constexpr (std::same_as<T, std::string>) {
      return as_string();
    } else {
      static_assert(std::same_as<T, Blob>, "a sapwood::Value cannot be read as this type");
      return as_blob();
    }
  }
  // The same, but a string is moved out.
  template <typename T>
  T as() && {
    if constexpr (std::same_as<T, std::string>) {
      if (kind_ == Kind::kText) return std::move(bytes_);
    }
    return as<T>();
  }

 private:
  friend struct Internals;

  bool as_bool() const;
  std::int64_t as_integer(std::int64_t min, std::uint64_t max) const;
  double as_double() const;
  const std::string& as_string() const;
  Blob as_blob() const;

  Kind kind_ = Kind::kNull;
  std::int64_t integer_ = 0;
  double real_ = 0;
  std::string bytes_;
};

// What may be given for a parameter.
template <typename T>
concept Argument = std::convertible_to<const T&, Value>;

}  // namespace sapwood
