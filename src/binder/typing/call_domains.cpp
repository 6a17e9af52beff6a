#include "binder/typing/call_domains.h"

#include <algorithm>

#include "binder/typing/polymorphism.h"
#include "expr/function.h"
#include "types/composite_type.h"
#include "types/domain_type.h"

namespace sw {
namespace {

// How a declared type takes part in one of the two families of polymorphic types.
struct DomainRole {
  enum class Family : std::uint8_t { kNone, kElement, kCompatible };

  Family family = Family::kNone;
  bool is_array = false;
};

DomainRole domain_role_of(const Type& declared) {
  using enum DomainRole::Family;
  switch (declared.oid()) {
    case type_oid::kAnyElement:
    case type_oid::kAnyNonArray:
      return {kElement};
    case type_oid::kAnyArray:
      return {kElement, true};
    case type_oid::kAnyCompatible:
      return {kCompatible};
    case type_oid::kAnyCompatibleArray:
      return {kCompatible, true};
    default:
      return {};
  }
}

// The domain that an argument offers for its family. A domain over an array counts as that array.
const Type* domain_offered_by(ColumnType type, bool as_array) {
  if (!as_array) return type.domain;
  while (type.domain != nullptr && !type.domain->is_array()) {
    type = static_cast<const DomainType*>(type.domain)->base();
  }
  return type.domain == nullptr ? nullptr : type.domain->element_type();
}

const Type* shared_domain_of(const Function& function, DomainRole::Family family,
                             std::span<const Term> arguments) {
  const Type* shared = nullptr;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const DomainRole role = domain_role_of(parameter_type(function, i));
    if (role.family != family || arguments[i].is_unknown()) continue;
    const Type* domain = domain_offered_by(arguments[i].expr->type, role.is_array);
    if (domain == nullptr || (shared != nullptr && shared != domain)) return nullptr;
    shared = domain;
  }
  return shared;
}

// No type if there are no such arrays.
ColumnType domain_in_role(const Type& domain, DomainRole role) {
  const Type* declared = role.is_array ? domain.array_type() : &domain;
  return declared == nullptr ? ColumnType() : column_type_of(*declared);
}

}  // namespace

ColumnType type_of_call(const Function& function, const Type& result,
                        std::span<const Term> arguments, std::vector<ExprPtr>& args) {
  const DomainRole role = domain_role_of(*function.result);
  if (role.family == DomainRole::Family::kNone) return column_type_of(result);
  const ColumnType plain = column_type_of(result);
  const Type* domain = shared_domain_of(function, role.family, arguments);
  if (domain == nullptr || domain_in_role(*domain, role).type != plain.type) return plain;

  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const DomainRole own = domain_role_of(parameter_type(function, i));
    if (own.family != role.family || !arguments[i].is_unknown()) continue;
    const ColumnType type = domain_in_role(*domain, own);
    if (type.type == args[i]->type.type) args[i] = make_cast(args[i], type, false);
  }
  return domain_in_role(*domain, role);
}

const Type* composite_to_compare(const Function& function, std::span<const Term> operands) {
  if (function.comparison == Comparison::kNone || function.parameters[0] != record_type()) {
    return nullptr;
  }
  const Type& type = is_composite(operands[0].type()) ? operands[0].type() : operands[1].type();
  if (!is_composite(type)) return nullptr;
  const auto is_alike = [](const ExprPtr& field, const CompositeAttribute& attribute) {
    return attribute.type == ColumnType{field->type.type};
  };
  const auto fits = [&](const Term& operand) {
    if (&operand.type() != record_type()) return &operand.type() == &type;
    return operand.expr->as<RowNode>() != nullptr && operand.source != nullptr &&
           std::ranges::equal(operand.expr->args, as_composite(type).version().attributes,
                              is_alike);
  };
  return std::ranges::all_of(operands, fits) ? &type : nullptr;
}

}  // namespace sw
