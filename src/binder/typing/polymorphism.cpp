#include "binder/typing/polymorphism.h"

#include <algorithm>
#include <vector>

#include "base/sql_error.h"
#include "binder/typing/coercer.h"
#include "expr/function.h"

namespace sw {
namespace {

bool agree_on(const Type*& known, const Type* seen) {
  if (known == nullptr) known = seen;
  return known == seen;
}

}  // namespace

const Type& parameter_type(const Function& function, std::size_t argument) {
  return *function.parameters[std::min(argument, function.parameters.size() - 1)];
}

bool PolymorphicTypes::learn(const Type& declared, const Type& actual) {
  switch (declared.oid()) {
    case type_oid::kAnyElement:
    case type_oid::kAnyNonArray:
    case type_oid::kAnyEnum:
      return agree_on(element_, &actual);
    case type_oid::kAnyArray:
      return actual.is_array() && agree_on(array_, &actual) &&
             agree_on(element_, actual.element_type());
    case type_oid::kAnyRange:
      return actual.category() == TypeCategory::kRange && agree_on(range_, &actual) &&
             agree_on(element_, actual.element_type());
    default:
      return true;
  }
}

std::optional<PolymorphicTypes> PolymorphicTypes::deduce(const Function& function,
                                                         std::span<const Type* const> arguments) {
  PolymorphicTypes types;
  std::vector<const Type*> compatibles;
  bool needs_enum = false;
  bool needs_non_array = false;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Type& declared = parameter_type(function, i);
    const Type& actual = *arguments[i];
    needs_enum = needs_enum || declared.oid() == type_oid::kAnyEnum;
    needs_non_array = needs_non_array || declared.oid() == type_oid::kAnyNonArray;
    if (is_unknown(actual)) continue;

    if (declared.oid() == type_oid::kAnyCompatible) {
      compatibles.push_back(&actual);
    } else if (declared.oid() == type_oid::kAnyCompatibleArray) {
      if (!actual.is_array()) return std::nullopt;
      compatibles.push_back(actual.element_type());
    } else if (!types.learn(declared, actual)) {
      return std::nullopt;
    }
  }

  const Type* element = types.element_;
  if (needs_non_array && element != nullptr && element->is_array()) return std::nullopt;
  if (needs_enum && (element == nullptr || element->category() != TypeCategory::kEnum)) {
    return std::nullopt;
  }
  types.compatible_ = find_common_type(compatibles);
  if (types.compatible_ == nullptr) return std::nullopt;
  return types;
}

const Type& PolymorphicTypes::resolve(const Type& declared) const {
  if (!is_polymorphic(declared)) return declared;
  if (declared.oid() == type_oid::kAnyCompatible) return *compatible_;
  if (declared.oid() == type_oid::kAnyCompatibleArray) return array_type_of(*compatible_, -1);

  const Type* known = declared.oid() == type_oid::kAnyRange ? range_ : element_;
  if (known == nullptr) {
    throw SqlError(SqlState::kDatatypeMismatch,
                   "could not determine polymorphic type because input has type unknown");
  }
  if (declared.oid() != type_oid::kAnyArray) return *known;
  return array_ != nullptr ? *array_ : array_type_of(*element_, -1);
}

}  // namespace sw
