// What the any* types of a function's signature stand for in one call.
//
// There are two independent families. Arguments given for anyelement, anynonarray, anyenum,
// anyarray, anyrange and anymultirange must agree exactly on the element type. Those given for the
// anycompatible types need only have a common one. Within a family, all ranges and multiranges are
// of one range type, which an element type alone does not decide.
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
  // Each is null until an argument decides it.
  struct Family {
    const Type* element = nullptr;
    // It need not be the usual array of its elements: int2vector is another.
    const Type* array = nullptr;
    const Type* range = nullptr;
  };

  Family exact_;
  Family compatible_;
};

}  // namespace sw
