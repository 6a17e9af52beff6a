// The identity of a domain. Thread-safe.
//
// No value and no expression has this type. They have the base type, and a ColumnType names the
// domain beside it, as it does a modifier. So operators, indexes and the planner need not know of
// domains, and the name lasts exactly as long as the value passes through unchanged.
#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "types/type.h"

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

 private:
  std::unique_ptr<Type> array_;
  mutable std::mutex mutex_;
  std::string display_name_;
  ColumnType base_;
};

// What a column that is declared with this type holds. Throws 0A000 for an array of a domain that
// is itself an array.
ColumnType column_type_of(const Type& declared);

}  // namespace sw
