#include "catalog/stored_expression.h"

#include <algorithm>

#include "catalog/catalog_snapshot.h"
#include "catalog/entries/domain_entry.h"
#include "catalog/extensions.h"
#include "catalog/user_types.h"
#include "expr/cast.h"
#include "expr/deparse.h"
#include "expr/function.h"
#include "expr/function_registry.h"
#include "types/array.h"
#include "types/builtin_types.h"
#include "types/quoting.h"

namespace sw {
namespace {

bool names_object_of_database(const Type& type) {
  const Oid oid = type.oid();
  return oid == type_oid::kRegclass || oid == type_oid::kRegtype || oid == type_oid::kRegproc ||
         oid == type_oid::kRegprocedure || oid == type_oid::kRegnamespace ||
         oid == type_oid::kRegconfig || oid == type_oid::kRegdictionary;
}

}  // namespace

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

std::optional<Oid> object_named_by(const Expr& node) {
  const auto* constant = node.as<ConstantNode>();
  if (constant == nullptr || constant->value.get().is_null()) return std::nullopt;
  if (!names_object_of_database(*node.type.type)) return std::nullopt;
  return static_cast<Oid>(constant->value.get().as_int());
}

ExprPtr renumber_named_objects(const ExprPtr& expr, FunctionRef<Oid(Oid)> renumber) {
  return rewrite(expr, [&](const Expr& node) -> ExprPtr {
    if (const std::optional<Oid> named = object_named_by(node)) {
      return make_constant(node.type, Value::from_int(renumber(*named)));
    }
    const auto* constant = node.as<ConstantNode>();
    const Type& type = *node.type.type;
    if (constant == nullptr || constant->value.get().is_null() || !type.is_array() ||
        !names_object_of_database(*type.element_type())) {
      return nullptr;
    }
    Arena arena;
    const ArrayView array(constant->value.get());
    const std::span<Value> elements = array.to_values(arena);
    for (Value& element : elements) {
      if (!element.is_null())
        element = Value::from_int(renumber(static_cast<Oid>(element.as_int())));
    }
    return make_constant(node.type, make_array(elements, array.dimensions(), arena));
  });
}

std::vector<Oid> relations_named_by(const ExprPtr& expr) {
  std::vector<Oid> oids;
  if (expr == nullptr) return oids;
  walk(*expr, [&](const Expr& node) {
    const std::optional<Oid> named = object_named_by(node);
    if (named && node.type.type->oid() == type_oid::kRegclass) oids.push_back(*named);
  });
  return oids;
}

void depend_on_type(Dependencies& edges, ObjectAddress dependent, ColumnType type) {
  const Type* declared = as_declared(type).type;
  if (declared != nullptr) depend_on_extension(edges, dependent, declared->oid());
  if (defining_object_of(declared) == kNoOid) return;
  // For a composite this is the row type's oid, which sets it apart from a use of the rows.
  edges.push_back(
      {dependent, {(declared->is_array() ? declared->element_type() : declared)->oid()}});
}

// What is built in cannot be dropped, unless it comes with an extension.
void depend_on_routine(Dependencies& edges, ObjectAddress dependent, Oid routine) {
  if (routine >= kFirstUserOid) return edges.push_back({dependent, {routine}});
  const Function* built_in = FunctionRegistry::builtin().find(routine);
  if (built_in != nullptr) depend_on_extension(edges, dependent, built_in->schema);
}

void depend_on_expression(Dependencies& edges, ObjectAddress dependent, const ExprPtr& expr,
                          Dependency::Kind kind) {
  if (expr == nullptr) return;
  walk(*expr, [&](const Expr& node) {
    depend_on_type(edges, dependent, node.type);
    if (const auto* field = node.as<FieldNode>(); field && is_composite(*node.args[0]->type.type)) {
      const Oid relation = defining_object_of(node.args[0]->type.type);
      edges.push_back(
          {dependent, ObjectAddress::column(relation, static_cast<ColumnNo>(field->index))});
    }
    if (const Function* function = function_of(node))
      depend_on_routine(edges, dependent, function->oid);
    if (const auto* order = node.as<RowOrderNode>()) {
      for (const Function* function : order->operators)
        depend_on_routine(edges, dependent, function->oid);
    }
    const std::optional<Oid> named = object_named_by(node);
    if (named && depend_on_extension(edges, dependent, *named)) return;
    if (named && *named != kNoOid) edges.push_back({dependent, {*named}, kind});
  });
}

void depend_on_columns(Dependencies& edges, ObjectAddress dependent, Oid relation,
                       const std::vector<ColumnNo>& columns, Dependency::Kind kind) {
  for (const ColumnNo column : columns) {
    edges.push_back({dependent, ObjectAddress::column(relation, column), kind});
  }
  if (columns.empty()) edges.push_back({dependent, {relation}, kind});
}

std::shared_ptr<CatalogObject> without_parts_naming(const CatalogObject& object,
                                                    FunctionRef<bool(Oid)> goes) {
  std::shared_ptr<CatalogObject> copy;
  for (const Dependency& edge : object.dependencies()) {
    const ObjectAddress::Part part = edge.dependent.part;
    if (part != ObjectAddress::Part::kDefault && part != ObjectAddress::Part::kConstraint) continue;
    if (edge.referenced.object == object.oid || !goes(edge.referenced.object)) continue;
    if (copy == nullptr) copy = object.object_class().copy(object);
    copy->remove_part(edge.dependent);
  }
  if (copy != nullptr) copy->derive();
  return copy;
}

DomainPtr domain_of(ColumnType type, const CatalogSnapshot& catalog) {
  return type.domain == nullptr ? nullptr : catalog.find<DomainEntry>(type.domain->oid());
}

ExprPtr default_value_of(const Column& column, const CatalogSnapshot& catalog) {
  if (column.default_value != nullptr) return column.default_value;
  // Its value is computed later.
  if (column.generated != nullptr) return make_constant(column.type, Value());
  const DomainPtr domain = domain_of(column.type, catalog);
  if (domain == nullptr || domain->default_value == nullptr) return null_value_of(column);
  return make_cast(domain->default_value, column.type, false);
}

ExprPtr null_value_of(const Column& column) {
  return make_cast(make_constant(without_domain(column.type), Value()), column.type, false);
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
