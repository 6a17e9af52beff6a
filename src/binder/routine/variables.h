// The names that a routine lends to a statement within it. Each becomes a parameter of that
// statement, which then has no others.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "expr/expr.h"

namespace sw {

class Variables {
 public:
  // What a name means if it is a column too.
  enum class Precedence : std::uint8_t { kColumn, kVariable, kNeither };

  struct Field {
    std::string name;
    ColumnType type;
  };
  struct Found {
    // A ParameterNode.
    ExprPtr value;
    // The names after these select fields of it.
    std::size_t names_used = 0;
    // If it is a record.
    std::vector<Field> fields;
  };

  virtual ~Variables() = default;

  virtual Precedence precedence() const = 0;
  // `names` are those of `a.b.c`, or the one name "$1".
  virtual bool has(std::span<const std::string> names) const = 0;
  // The rest require has(names). Whether they name a field that a record lacks, in which case a
  // column of that name is no rival.
  virtual bool lacks_field(std::span<const std::string> /*names*/) const { return false; }
  virtual Found use(std::span<const std::string> names) = 0;
  // The fields that use() takes after these names. Empty if it leaves that to the binder.
  virtual std::vector<std::string> lent_fields(std::span<const std::string> /*names*/) {
    return {};
  }
  // Of the parameters that use() has made.
  virtual std::vector<const Type*> parameter_types() const = 0;
};

}  // namespace sw
