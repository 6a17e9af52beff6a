// Writers and readers of fields with one interface, so that a stored structure is described once,
// by a function `void transfer(Archive&, Structure&)` that lists its fields in order.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "base/bytes.h"
#include "expr/expr.h"
#include "types/enum_type.h"

namespace sw {

class AccessMethod;
class FunctionRegistry;
class UserTypes;

template <typename T>
concept FixedField = std::is_arithmetic_v<T> || std::is_enum_v<T>;

// Changes nothing that it is given.
class FieldWriter {
 public:
  explicit FieldWriter(std::string& out) : out_(out) {}

  template <typename... Fields>
  void operator()(Fields&... fields) {
    (field(fields), ...);
  }
  void oid(Oid& value) { field(value); }

 private:
  template <FixedField T>
  void field(T& value) {
    out_.fixed(value);
  }
  template <typename T>
  void field(std::optional<T>& value) {
    out_.fixed(value.has_value());
    if (value) field(*value);
  }
  template <typename T>
  void field(std::vector<T>& values) {
    out_.varint(values.size());
    for (T& value : values) field(value);
  }
  template <typename T>
  void field(T& structure) {
    transfer(*this, structure);
  }
  void field(std::string& text) { out_.sized(text); }
  void field(OwnedValue& value);
  void field(const Type*& type);
  void field(const AccessMethod*& method);
  void field(ExprPtr& expr);
  void field(EnumDefinitionPtr& definition);

  ByteWriter out_;
};

// Throws XX001 for bytes that make no sense.
class FieldReader {
 public:
  FieldReader(Bytes in, const FunctionRegistry& functions, const UserTypes& types)
      : in_(in), functions_(functions), types_(types) {}

  template <typename... Fields>
  void operator()(Fields&... fields) {
    (field(fields), ...);
  }
  // For an oid that the structure owns, so that it is never handed out again.
  void oid(Oid& value) {
    field(value);
    highest_oid_ = std::max(highest_oid_, value);
  }

  Oid highest_oid() const { return highest_oid_; }
  bool at_end() const { return in_.at_end(); }

 private:
  template <FixedField T>
  void field(T& value) {
    value = in_.fixed<T>();
  }
  template <typename T>
  void field(std::optional<T>& value) {
    if (in_.fixed<std::uint8_t>() != 0) field(value.emplace());
  }
  template <typename T>
  void field(std::vector<T>& values) {
    for (std::uint64_t count = in_.varint(); count > 0; --count) field(values.emplace_back());
  }
  template <typename T>
  void field(T& structure) {
    transfer(*this, structure);
  }
  void field(bool& value) { value = in_.fixed<std::uint8_t>() != 0; }
  void field(std::string& text) { text = in_.sized(); }
  void field(OwnedValue& value);
  void field(const Type*& type);
  void field(const AccessMethod*& method);
  void field(ExprPtr& expr);
  void field(EnumDefinitionPtr& definition);

  ByteReader in_;
  const FunctionRegistry& functions_;
  const UserTypes& types_;
  Oid highest_oid_ = 0;
};

}  // namespace sw
