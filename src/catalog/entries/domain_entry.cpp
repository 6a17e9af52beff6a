#include "catalog/entries/domain_entry.h"

#include <algorithm>

#include <fmt/core.h>

#include "catalog/stored_expression.h"
#include "types/domain_type.h"
#include "types/quoting.h"

namespace sw {

constinit const ObjectClass DomainEntry::kClass = class_for<DomainEntry>({
    .kind = ObjectKind::kDomain,
    .noun = "type",
    .names = NameSpace::kTypes,
    .privileges = privilege::kUsage,
    .public_privileges = privilege::kUsage,
    .granted_as = ObjectKind::kEnum,
});

void DomainEntry::list_fields(Fields& io) {
  TypeEntry::list_fields(io);
  io(20, base);
  io(21, not_null);
  io(22, default_value);
  io(23, checks);
  io(24, collation);
}

void DomainEntry::add_dependencies(Dependencies& edges) const {
  depend_on_type(edges, {oid}, base);
  depend_on_expression(edges, {oid, ObjectAddress::Part::kDefault}, default_value);
  for (const CheckConstraint& check : checks) {
    const ObjectAddress self{oid, ObjectAddress::Part::kConstraint, check.oid};
    edges.push_back({self, {oid}, Dependency::Kind::kAutomatic});
    depend_on_expression(edges, self, check.condition);
  }
}

std::string DomainEntry::describe_part(const ObjectAddress& part) const {
  if (part.part == ObjectAddress::Part::kDefault) return "default value for";
  return fmt::format("constraint {} on",
                     std::ranges::find(checks, part.member, &CheckConstraint::oid)->name);
}

void DomainEntry::remove_part(const ObjectAddress& part) {
  if (part.part == ObjectAddress::Part::kDefault) default_value = nullptr;
  std::erase_if(checks, [&](const CheckConstraint& check) { return check.oid == part.member; });
}

void DomainEntry::derive() {
  std::ranges::sort(checks, {}, &CheckConstraint::name);
  DomainRules made{.name = quote_identifier(name), .base = base, .not_null = not_null};
  for (const CheckConstraint& check : checks) {
    made.checks.push_back({check.name, CompiledExpr(check.condition)});
  }
  rules = std::make_shared<const DomainRules>(std::move(made));
}

std::unique_ptr<Type> DomainEntry::make_type() const {
  return std::make_unique<DomainType>(oid, array_oid, name);
}

void DomainEntry::announce() const { static_cast<DomainType*>(type)->describe(rules->name, base); }

}  // namespace sw
