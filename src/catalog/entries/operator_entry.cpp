#include "catalog/entries/operator_entry.h"

#include <array>

#include "catalog/entries/fields.h"
#include "catalog/stored_expression.h"

namespace sw {

constinit const ObjectClass OperatorEntry::kClass = class_for<OperatorEntry>({
    .kind = ObjectKind::kOperator,
    .noun = "operator",
    .names = NameSpace::kOperators,
    .is_overloaded = true,
});

void OperatorEntry::list_fields(Fields& io) {
  CatalogObject::list_fields(io);
  io(20, operands);
  io.reference(21, routine);
  io(22, result);
  io(23, volatility);
  io(24, commutator);
  io(25, negator);
  io(26, hashes);
  io(27, merges);
}

void OperatorEntry::add_dependencies(Dependencies& edges) const {
  for (const ColumnType operand : operands) depend_on_type(edges, {oid}, operand);
  depend_on_type(edges, {oid}, result);
  depend_on_routine(edges, {oid}, routine);
}

void OperatorEntry::derive() {
  const auto made = std::make_shared<UserFunction>();
  made->oid = oid;
  made->schema = parent;
  made->name = name;
  made->is_operator = true;
  made->result = result.type;
  made->declared_result = result;
  made->volatility = volatility;
  for (const ColumnType operand : operands) made->add_parameter(operand, "");
  function = made;
}

constinit const ObjectClass CastEntry::kClass = class_for<CastEntry>({
    .kind = ObjectKind::kCast,
    .noun = "cast",
    .names = NameSpace::kCasts,
    .is_overloaded = true,
});

void CastEntry::list_fields(Fields& io) {
  CatalogObject::list_fields(io);
  io(20, source);
  io(21, target);
  io(22, context);
  io.reference(23, routine);
}

void CastEntry::add_dependencies(Dependencies& edges) const {
  for (const Type* type : {source, target}) depend_on_type(edges, {oid}, {type});
  depend_on_routine(edges, {oid}, routine);
}

std::string CastEntry::key() const {
  return CallableEntry::key_for(name, std::array{ColumnType{source}, ColumnType{target}});
}

std::string CastEntry::signature() const {
  return fmt::format("from {} to {}", source->display_name(), target->display_name());
}

}  // namespace sw
