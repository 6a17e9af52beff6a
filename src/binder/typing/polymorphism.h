// What the any* types of a function's signature stand for in one call.
//
// There are two independent families. Arguments given for anyelement, anyarray, anyrange, anyenum
// and anynonarray must agree exactly on the element type. Those given for anycompatible and
// anycompatiblearray need only have a common type.
#pragma once

#include <optional>
#include <span>

#include "types/type.h"

namespace sw {

struct Function;

// The declared type of an argument; a variadic function repeats its last.
const Type& parameter_type(const Function& function, std::size_t argument);

class PolymorphicTypes {
 public:
  // Nullopt if the arguments contradict the signature or each other.
  static std::optional<PolymorphicTypes> deduce(const Function& function,
                                                std::span<const Type* const> arguments);

  // Any type that is not polymorphic stands for itself. Throws if the arguments left it open.
  const Type& resolve(const Type& declared) const;

 private:
  bool learn(const Type& declared, const Type& actual);

  const Type* element_ = nullptr;
  const Type* array_ = nullptr;
  const Type* range_ = nullptr;
  const Type* compatible_ = nullptr;
};

}  // namespace sw
