// The stored form of a structure: a list of fields, each with a number of its own, its tag.
//
// One function describes a structure for writing, for reading and for cloning:
//
//   void list_fields(Fields& io, Membership& membership) {
//     io.reference(1, membership.role);
//     io(3, membership.has_admin_option);
//   }
//
// Tags are the format, so a tag is never changed or used again. A field that the bytes lack keeps
// its initial value, which is all that adding one takes. A tag that the list lacks was written by a
// later release, and is refused rather than lost.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/bytes.h"
#include "base/function_ref.h"
#include "base/ids.h"
#include "expr/expr.h"

namespace sw {

class FunctionRegistry;
class UserTypes;

// What all the fields of one object share.
struct FieldContext {
  // For reading. Without the first, expressions are skipped, and without the second, types.
  const FunctionRegistry* functions = nullptr;
  const UserTypes* types = nullptr;
  // For reading a clone: what each oid becomes.
  const std::unordered_map<Oid, Oid>* new_oids = nullptr;
  // For reading: the users' functions and operators, by their oids after renumbering.
  const std::unordered_map<Oid, std::shared_ptr<const Function>>* user_functions = nullptr;
  // Receives those that were given to Fields::own().
  std::vector<Oid> own_oids;

  Oid renumbered(Oid oid) const;
};

class Fields {
 public:
  using Tag = std::uint32_t;
  using List = FunctionRef<void(Fields&)>;

  // Changes nothing that `list` gives it.
  static std::string write(List list, FieldContext& context);
  // Throws XX001 for bytes that make no sense, and 0A000 for an unknown tag.
  static void read(Bytes bytes, List list, FieldContext& context);

  template <typename T>
  void operator()(Tag tag, T& field) {
    if (!is_reading_) {
      std::string payload;
      ByteWriter out(payload);
      put(out, field);
      append(tag, payload);
    } else if (const std::optional<Bytes> payload = take(tag)) {
      ByteReader in(*payload);
      get(in, field);
    }
  }

  // The oid of another object.
  void reference(Tag tag, Oid& oid);
  void reference(Tag tag, std::vector<Oid>& oids);
  // An oid that was allocated for this object. It is never handed out again, and a clone gets
  // another.
  void own(Tag tag, Oid& oid);
  void own(Tag tag, std::vector<Oid>& oids);

  bool is_reading() const { return is_reading_; }

 private:
  template <typename T>
  static constexpr bool kIsFixed = std::is_arithmetic_v<T> || std::is_enum_v<T>;

  Fields(FieldContext& context, bool is_reading) : context_(context), is_reading_(is_reading) {}

  void append(Tag tag, Bytes payload);
  std::optional<Bytes> take(Tag tag);

  template <typename T>
  void put(ByteWriter& out, T& value) {
    if constexpr (kIsFixed<T>) {
      out.fixed(value);
    } else {
      out.sized(write([&](Fields& inner) { list_fields(inner, value); }, context_));
    }
  }
  template <typename T>
  void put(ByteWriter& out, std::optional<T>& value) {
    out.fixed(value.has_value());
    if (value) put(out, *value);
  }
  template <typename T>
  void put(ByteWriter& out, std::vector<T>& values) {
    out.varint(values.size());
    for (T& value : values) put(out, value);
  }
  static void put(ByteWriter& out, std::string& text) { out.sized(text); }
  static void put(ByteWriter& out, OwnedValue& value);
  static void put(ByteWriter& out, const Type*& type);
  static void put(ByteWriter& out, ColumnType& type);
  static void put(ByteWriter& out, ExprPtr& expr);

  template <typename T>
  void get(ByteReader& in, T& value) {
    if constexpr (kIsFixed<T>) {
      value = in.fixed<T>();
    } else {
      read(in.sized(), [&](Fields& inner) { list_fields(inner, value); }, context_);
    }
  }
  template <typename T>
  void get(ByteReader& in, std::optional<T>& value) {
    if (in.fixed<std::uint8_t>() != 0) get(in, value.emplace());
  }
  template <typename T>
  void get(ByteReader& in, std::vector<T>& values) {
    for (std::uint64_t count = in.varint(); count > 0; --count) get(in, values.emplace_back());
  }
  static void get(ByteReader& in, bool& value) { value = in.fixed<std::uint8_t>() != 0; }
  static void get(ByteReader& in, std::string& text) { text = in.sized(); }
  static void get(ByteReader& in, OwnedValue& value);
  void get(ByteReader& in, const Type*& type);
  void get(ByteReader& in, ColumnType& type);
  void get(ByteReader& in, ExprPtr& expr);

  FieldContext& context_;
  const bool is_reading_;
  std::string written_;
  std::vector<std::pair<Tag, Bytes>> unread_;
};

// As every format stores a value.
OwnedValue read_stored_value(ByteReader& in);

}  // namespace sw
