// The part of Coercer that makes ROW(...), and turns it into a composite field by field.
#include "base/stack_depth.h"
#include "binder/statement_state.h"
#include "binder/view/resolutions.h"
#include "catalog/row_types.h"
#include "expr/row_conversion.h"

namespace sw {

ExprPtr make_composite_row(const Type& type, std::span<const CompositeAttribute> attributes,
                           std::span<const ExprPtr> fields) {
  std::vector<ExprPtr> args;
  for (std::size_t i = 0; i < attributes.size(); ++i) {
    while (args.size() < attributes[i].number) {
      args.push_back(make_constant({text_type()}, Value()));
    }
    args.push_back(fields[i]);
  }
  return make_expr(RowNode{}, {&type}, std::move(args));
}

ExprPtr Coercer::make_row(std::vector<Term> fields) {
  std::vector<ExprPtr> args;
  for (const Term& field : fields) {
    if (field.is_unknown() && field.expr->as<ParameterNode>()) parameters_.presume_text(field);
    args.push_back(settle(field));
  }
  ExprPtr row = make_expr(RowNode{}, {record_type()}, std::move(args));
  written_rows_.emplace(row, std::move(fields));
  return row;
}

std::vector<Term> Coercer::fields_as_written(const Term& row) {
  std::vector<Term> fields;
  for (const ExprPtr& field : row.expr->args) fields.push_back({field, row.source});
  const auto written = written_rows_.find(row.expr);
  if (written == written_rows_.end()) return fields;

  for (std::size_t i = 0; i < fields.size(); ++i) {
    const Term& field = written->second[i];
    fields[i].source = field.source;
    if (!field.is_unknown()) continue;
    if (field.expr->as<ParameterNode>() != nullptr && !parameters_.reopen(field)) continue;
    if (statement_.resolutions != nullptr) statement_.resolutions->literals.erase(field.source);
    fields[i] = field;
  }
  return fields;
}

ExprPtr Coercer::cast_row(const Term& row, const Type& type, CastContext context) {
  check_stack_depth();
  const RelationPtr relation = relation_of(statement_.context.catalog, type);
  const CompositeAttributes attributes = attributes_of(*relation);
  std::vector<Term> fields = fields_as_written(row);
  // A view gives NULL for the attributes that were added after it, and keeps the others from going.
  while (statement_.view_query() != nullptr && fields.size() < attributes.size()) {
    fields.push_back({make_constant({unknown_type()}, Value())});
  }
  if (fields.size() != attributes.size()) {
    throw wrong_field_count(type, fields.size() < attributes.size()).at(row.offset());
  }
  if (statement_.resolutions != nullptr && row.source != nullptr && row.source->as<ast::Row>()) {
    statement_.resolutions->row_types[row.source] = {&type};
  }
  std::vector<ExprPtr> values;
  for (const auto& [name, wanted, number] : attributes) {
    if (Resolutions* resolutions = statement_.resolutions) {
      resolutions->kept_attributes.push_back({name, relation->oid, number});
    }
    const Term& field = fields[values.size()];
    values.push_back(try_cast(field, wanted, context));
    if (values.back() != nullptr) continue;
    throw SqlError(SqlState::kCannotCoerce,
                   fmt::format("cannot cast type record to {}", type.display_name()))
        .detail(fmt::format("Cannot cast type {} to {} in column {}.",
                            display_name(field.expr->type), display_name(wanted), values.size()))
        .at(field.offset());
  }
  return make_composite_row(type, attributes, values);
}

}  // namespace sw
