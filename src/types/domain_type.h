// The identity of a domain. Thread-safe.
//
// No value and no expression has this type. They have the base type, and a ColumnType names the
// domain beside it, as it does a modifier. So operators, indexes and the planner need not know of
// domains, and the name lasts exactly as long as the value passes through unchanged.
//
// The exception is an array of a domain over arrays. There are no arrays of its base type, so its
// values have the domain's own array type, and column_type_of() tells what an element is.
#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "types/container/array_rules.h"

namespace sw {

class DomainType final : public Type {
 public:
  // Also makes the type of its arrays, which it owns.
  DomainType(Oid oid, Oid array_oid, std::string name);

  // Comes before any other use, and again after a rename.
  void describe(std::string display_name, ColumnType base);
  ColumnType base() const;

  std::string display_name(std::int32_t modifier = -1) const override;
  // These are the base type's.
  Value parse_text(std::string_view text, const FormatContext& context,
                   Arena& arena) const override;
  Value parse_binary(Bytes bytes, const FormatContext& context, Arena& arena) const override;
  void append_text(Value value, const FormatContext& context, std::string& out) const override;
  void append_binary(Value value, const FormatContext& context, std::string& out) const override;
  bool is_ordered() const override { return base().type->is_ordered(); }
  int compare(Value left, Value right) const override { return base().type->compare(left, right); }
  void append_key(Value value, std::string& out) const override {
    base().type->append_key(value, out);
  }
  Value read_key(Bytes& key, Arena& arena) const override {
    return base().type->read_key(key, arena);
  }
  bool key_is_lossless() const override { return base().type->key_is_lossless(); }

 private:
  std::unique_ptr<Type> array_;
  mutable std::mutex mutex_;
  std::string display_name_;
  ColumnType base_;
};

// What a column that is declared with this type holds.
ColumnType column_type_of(const Type& declared);
inline const Type& value_type_of(const Type& declared) { return *column_type_of(declared).type; }
// Whether values of this type are stacked when they are collected in an array. Those of a domain
// over arrays become its elements instead.
inline bool gains_dimension(ColumnType type) { return is_plain_array(*as_declared(type).type); }
// With the domain of the elements, if they have one. The array may itself be of a domain.
ColumnType element_type_of(ColumnType array);

}  // namespace sw
