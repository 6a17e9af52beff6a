#include "binder/typing/polymorphism.h"

#include <algorithm>
#include <vector>

#include "base/sql_error.h"
#include "binder/typing/coercer.h"
#include "expr/function.h"

namespace sw {
namespace {

// What a polymorphic type asks of the element type of its family, or makes of it.
enum class PolymorphicShape { kElement, kNonArray, kEnum, kArray, kRange, kMultirange };

struct PolymorphicRole {
  Oid type;
  bool is_compatible;
  PolymorphicShape shape;
};

// Null if it is not polymorphic.
const PolymorphicRole* polymorphic_role_of(const Type& declared) {
  using namespace type_oid;
  using enum PolymorphicShape;
  static constexpr PolymorphicRole kRoles[] = {
      {kAnyElement, false, kElement},
      {kAnyNonArray, false, kNonArray},
      {kAnyEnum, false, kEnum},
      {kAnyArray, false, kArray},
      {kAnyRange, false, kRange},
      {kAnyMultirange, false, kMultirange},
      {kAnyCompatible, true, kElement},
      {kAnyCompatibleNonArray, true, kNonArray},
      {kAnyCompatibleArray, true, kArray},
      {kAnyCompatibleRange, true, kRange},
      {kAnyCompatibleMultirange, true, kMultirange},
  };
  const auto* found = std::ranges::find(kRoles, declared.oid(), &PolymorphicRole::type);
  return found == std::end(kRoles) ? nullptr : found;
}

// Null if `actual` is not of that shape.
const Type* element_within(PolymorphicShape shape, const Type& actual) {
  switch (shape) {
    case PolymorphicShape::kArray:
      return actual.is_array() ? actual.element_type() : nullptr;
    case PolymorphicShape::kRange:
      return actual.is_range() ? actual.element_type() : nullptr;
    case PolymorphicShape::kMultirange:
      return actual.is_multirange() ? actual.element_type() : nullptr;
    default:
      return &actual;
  }
}

// `element` is null if it is unknown.
bool admits_element(PolymorphicShape shape, const Type* element) {
  if (shape == PolymorphicShape::kNonArray) return element == nullptr || !element->is_array();
  return shape != PolymorphicShape::kEnum ||
         (element != nullptr && element->category() == TypeCategory::kEnum);
}

bool agree_on(const Type*& known, const Type* seen) {
  if (known == nullptr) known = seen;
  return known == seen;
}

}  // namespace

const Type& parameter_type(const Function& function, std::size_t argument) {
  return *function.parameters[std::min(argument, function.parameters.size() - 1)];
}

std::optional<PolymorphicTypes> PolymorphicTypes::deduce(const Function& function,
                                                         std::span<const Type* const> arguments) {
  using enum PolymorphicShape;
  PolymorphicTypes types;
  std::vector<const Type*> compatibles;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const PolymorphicRole* role = polymorphic_role_of(parameter_type(function, i));
    const Type& actual = *arguments[i];
    if (role == nullptr || is_unknown(actual)) continue;
    const Type* element = element_within(role->shape, actual);
    if (element == nullptr) return std::nullopt;

    Family& family = role->is_compatible ? types.compatible_ : types.exact_;
    if (role->shape >= kRange &&
        !agree_on(family.range, role->shape == kRange ? &actual : actual.range_type())) {
      return std::nullopt;
    }
    if (role->is_compatible) {
      compatibles.push_back(element);
    } else if (!agree_on(family.element, element) ||
               (role->shape == kArray && !agree_on(family.array, &actual))) {
      return std::nullopt;
    }
  }

  // Nothing casts a range, so its bounds must already have the common type.
  Family& compatible = types.compatible_;
  compatible.element = find_common_type(compatibles);
  if (compatible.element == nullptr ||
      (compatible.range != nullptr && compatible.range->element_type() != compatible.element)) {
    return std::nullopt;
  }
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const PolymorphicRole* role = polymorphic_role_of(parameter_type(function, i));
    if (role == nullptr) continue;
    const Family& family = role->is_compatible ? compatible : types.exact_;
    if (!admits_element(role->shape, family.element)) return std::nullopt;
  }
  return types;
}

const Type& PolymorphicTypes::resolve(const Type& declared) const {
  using enum PolymorphicShape;
  const PolymorphicRole* role = polymorphic_role_of(declared);
  if (role == nullptr) return declared;

  const Family& family = role->is_compatible ? compatible_ : exact_;
  if ((role->shape >= kRange ? family.range : family.element) == nullptr) {
    const std::string name = family.element == nullptr ? "" : fmt::format(" {}", declared.name());
    throw SqlError(
        SqlState::kDatatypeMismatch,
        fmt::format("could not determine polymorphic type{} because input has type unknown", name));
  }
  if (!admits_element(role->shape, family.element)) {
    throw SqlError(SqlState::kDatatypeMismatch,
                   fmt::format("type matched to {} is {} type: {}", declared.name(),
                               role->shape == kEnum ? "not an enum" : "an array",
                               family.element->display_name()));
  }
  switch (role->shape) {
    case kArray:
      return family.array != nullptr ? *family.array : array_type_of(*family.element, -1);
    case kRange:
      return *family.range;
    case kMultirange:
      return *family.range->multirange_type();
    default:
      return *family.element;
  }
}

}  // namespace sw
