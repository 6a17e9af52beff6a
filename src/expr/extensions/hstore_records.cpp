// Between an hstore and a row, whose fields go by name and as text.
#include "expr/domain_rules.h"
#include "expr/extensions/members.h"
#include "types/builtin_types.h"
#include "types/composite_type.h"
#include "types/extensions/hstore.h"

namespace sw {
namespace {

Value hstore_of_row(const Call& call) {
  std::vector<HstorePair> pairs;
  for (const auto& [name, type, value] : fields_of_value(call.type(0), call[0])) {
    pairs.push_back(
        {name, value.is_null() ? value : call.copy(to_text(*type, value, call.context.format))});
  }
  return make_hstore(std::move(pairs), call.arena());
}

// A field keeps its value unless the hstore has its name.
Value populate_row_from_hstore(const Call& call) {
  const Type& type = call.type(0);
  if (!has_fields(type)) {
    throw SqlError(SqlState::kDatatypeMismatch, "first argument must be a rowtype");
  }
  const Value base = call[0];
  if (call[1].is_null() || (base.is_null() && !is_composite(type))) return base;
  const HstoreView hstore(call[1]);
  const auto checked = [&](Value value, ColumnType declared) {
    if (declared.domain != nullptr) check_domain(*declared.domain, value, call.context);
    return value;
  };
  const auto populated = [&](Bytes name, ColumnType field_type, Value old) {
    const std::optional<Value> text = hstore.find(name);
    if (!text || text->is_null()) return checked(text.value_or(old), field_type);
    return checked(parse_text_as(field_type, text->as_bytes(), call.context.format, call.arena()),
                   field_type);
  };

  if (!is_composite(type)) {
    std::vector<RecordField> fields = record_fields(base);
    for (RecordField& field : fields)
      field.value = populated(field.name, {field.type}, field.value);
    return make_record(fields, call.arena());
  }
  const CompositeAttributes& attributes = as_composite(type).version().attributes;
  std::vector<Value> values;
  for (const auto& [name, field_type, number] : attributes) {
    const Value old = base.is_null() ? base : composite_field(base, number, *field_type.type);
    values.push_back(populated(name, field_type, old));
  }
  return checked(make_composite(attributes, values, call.arena()), call.expr.type);
}

}  // namespace

// PostgreSQL calls these immutable, but the text of a field may depend on the session.
void add_hstore_record_members(FunctionRegistry& registry) {
  registry.add("hstore(record) -> hstore", hstore_of_row).stable();
  for (const std::string name : {"populate_record", "#="}) {
    registry.add(name + "(anyelement, hstore) -> anyelement", populate_row_from_hstore)
        .stable()
        .non_strict();
  }
}

}  // namespace sw
