#include "types/domain_type.h"

#include <utility>

#include "base/stack_depth.h"
#include "types/array.h"

namespace sw {

DomainType::DomainType(Oid oid, Oid array_oid, std::string name)
    : Type({.oid = oid, .name = std::move(name), .text_depends_on_session = true}),
      array_(make_array_type(array_oid, *this)) {}

void DomainType::describe(std::string display_name, ColumnType base) {
  const std::scoped_lock lock(mutex_);
  display_name_ = std::move(display_name);
  base_ = base;
}

// Every recursion through nested domains passes here.
ColumnType DomainType::base() const {
  check_stack_depth();
  const std::scoped_lock lock(mutex_);
  return base_;
}

std::string DomainType::display_name(std::int32_t) const {
  const std::scoped_lock lock(mutex_);
  return display_name_;
}

Value DomainType::parse_text(std::string_view text, const FormatContext& context,
                             Arena& arena) const {
  return parse_text_as(base(), text, context, arena);
}

Value DomainType::parse_binary(Bytes bytes, const FormatContext& context, Arena& arena) const {
  return base().type->parse_binary(bytes, context, arena);
}

void DomainType::append_text(Value value, const FormatContext& context, std::string& out) const {
  base().type->append_text(value, context, out);
}

void DomainType::append_binary(Value value, const FormatContext& context, std::string& out) const {
  base().type->append_binary(value, context, out);
}

ColumnType column_type_of(const Type& declared) {
  if (declared.oid() < kFirstUserOid) return {&declared};
  const Type* named = declared.is_array() ? declared.element_type() : &declared;
  const auto* domain = dynamic_cast<const DomainType*>(named);
  if (domain == nullptr) return {&declared};
  const ColumnType base = domain->base();
  if (!declared.is_array()) return {base.type, base.modifier, &declared};
  if (base.type->array_type() == nullptr) return {&declared, -1, &declared};
  return {base.type->array_type(), base.modifier, &declared};
}

ColumnType element_type_of(ColumnType array) {
  while (array.domain != nullptr && !array.domain->is_array()) {
    array = static_cast<const DomainType*>(array.domain)->base();
  }
  ColumnType element = column_type_of(*as_declared(array).type->element_type());
  if (element.domain == nullptr) element.modifier = array.modifier;
  return element;
}

}  // namespace sw
