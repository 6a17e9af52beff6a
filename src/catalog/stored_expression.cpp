#include "catalog/stored_expression.h"

#include <algorithm>

#include "catalog/user_types.h"
#include "expr/deparse.h"
#include "types/builtin_types.h"
#include "types/quoting.h"

namespace sw {

ColumnSet columns_used_by(const ExprPtr& expr) {
  ColumnSet used;
  if (expr == nullptr) return used;
  walk(*expr, [&](const Expr& node) {
    if (const auto* column = node.as<ColumnNode>()) used.set(column->id);
  });
  return used;
}

ColumnSet columns_used_by(const IndexDefinition& index) {
  ColumnSet used = columns_used_by(index.predicate);
  for (const ExprPtr& value : index.values) used |= columns_used_by(value);
  return used;
}

std::vector<ColumnNo> to_numbers(const ColumnSet& columns) {
  std::vector<ColumnNo> numbers;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (columns[i]) numbers.push_back(static_cast<ColumnNo>(i));
  }
  return numbers;
}

std::vector<Oid> relations_named_by(const ExprPtr& expr) {
  std::vector<Oid> oids;
  if (expr == nullptr) return oids;
  walk(*expr, [&](const Expr& node) {
    const auto* constant = node.as<ConstantNode>();
    if (constant == nullptr || node.type.type->oid() != type_oid::kRegclass) return;
    const Value oid = constant->value.get();
    if (!oid.is_null()) oids.push_back(static_cast<Oid>(oid.as_int()));
  });
  return oids;
}

TablePtr without_defaults_naming(const TableEntry& table, FunctionRef<bool(Oid)> goes) {
  std::shared_ptr<TableEntry> copy;
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    if (std::ranges::none_of(relations_named_by(table.columns[i].default_value), goes)) continue;
    if (copy == nullptr) copy = std::make_shared<TableEntry>(table);
    copy->columns[i].default_value = nullptr;
  }
  return copy;
}

std::vector<Oid> types_used_by(const ExprPtr& expr) {
  std::vector<Oid> oids;
  if (expr == nullptr) return oids;
  walk(*expr, [&](const Expr& node) {
    if (const Oid oid = defining_object_of(node.type.type); oid != kNoOid) oids.push_back(oid);
  });
  return oids;
}

std::string deparse_stored(const Expr& expr, const Relation& table, const FormatContext& format,
                           bool pretty) {
  DeparseOptions options;
  options.column_name = [&](ColumnId id) { return quote_identifier(table.columns[id].name); };
  options.format = format;
  options.pretty = pretty;
  return deparse(expr, options);
}

IndexNames names_of_index(const IndexEntry& index, const Relation& table, std::string schema) {
  IndexNames names{.schema = std::move(schema), .table = table.name, .index = index.name};
  for (std::size_t i = 0; i < index.definition.shape.keys.size(); ++i) {
    names.keys.push_back(deparse_stored(*index.definition.values[i], table, {}, true));
  }
  return names;
}

}  // namespace sw
