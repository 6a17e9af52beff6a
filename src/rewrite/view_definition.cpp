#include "rewrite/view_definition.h"

#include <algorithm>
#include <set>
#include <unordered_map>

#include <fmt/format.h>

#include "binder/view/outline_names.h"
#include "catalog/catalog_snapshot.h"
#include "catalog/entries/routine_entry.h"
#include "expr/deparse.h"
#include "expr/function.h"
#include "rewrite/distinct_names.h"
#include "rewrite/query_printer.h"
#include "rewrite/view_expansion.h"
#include "types/builtin_types.h"
#include "types/composite_type.h"
#include "types/quoting.h"

namespace sw {
namespace {

// What a range and its columns are called in the text.
struct ShownRange {
  // Null unless it is a relation.
  RelationPtr relation;
  std::string name;
  // By number; empty for a dropped column.
  std::vector<std::string> columns;
  bool lists_columns = false;
};

// The outline tells columns apart by number, and the text has only their names. Two may have come
// to share one, as when a column is renamed to the alias of another.
ShownRange with_distinct_columns(const ViewRange& range, const CatalogSnapshot& catalog) {
  ShownRange shown{catalog.find<Relation>(range.relation), range.name, range.columns,
                   range.lists_columns};
  if (const RelationPtr& relation = shown.relation) {
    if (!range.has_alias) shown.name = relation->name;
    shown.columns.resize(relation->columns.size());
    for (std::size_t i = 0; i < shown.columns.size(); ++i) {
      const Column& column = relation->columns[i];
      if (shown.columns[i].empty() || column.is_dropped) shown.columns[i] = column.name;
    }
  }
  DistinctNames names;
  for (std::string& column : shown.columns) {
    if (column.empty()) continue;
    std::string distinct = names.take(column);
    shown.lists_columns |= distinct != column;
    column = std::move(distinct);
  }
  return shown;
}

class DefinitionPrinter final : public QueryPrinter {
 public:
  DefinitionPrinter(const ViewQuery& view, const CatalogSnapshot& catalog,
                    const FormatContext& format, bool pretty,
                    std::span<const std::string> parameters = {})
      : QueryPrinter(pretty),
        view_(view),
        catalog_(catalog),
        format_(format),
        parameters_(parameters) {
    std::set<std::string> all_columns;
    for (const ViewRange& range : view.ranges) {
      const ShownRange& shown = ranges_[range.name] = with_distinct_columns(range, catalog);
      all_columns.insert(shown.columns.begin(), shown.columns.end());
    }
    // A whole row may be written as a bare name, which a column of that name would take over.
    DistinctNames names;
    for (const ViewRange& range : view.ranges) {
      std::string& name = ranges_[range.name].name;
      name = names.take(name, [&](const std::string& candidate) {
        return range.is_read_whole && all_columns.contains(candidate);
      });
    }
  }

  using QueryPrinter::text;

 private:
  Spelling spell(const ast::Expr& expr) override {
    if (const auto* parameter = expr.as<ast::Parameter>()) {
      const auto* node = view_.constants.at(parameter->number - 1)->as<ParameterNode>();
      if (node != nullptr) return {parameters_[node->index]};
    }
    if (const Expr* constant = constant_at(expr)) {
      return {deparse_constant(constant->type, constant->as<ConstantNode>()->value.get(), format_)};
    }
    const auto* cast = expr.as<ast::Cast>();
    if (const Expr* constant = cast == nullptr ? nullptr : constant_at(*cast->operand)) {
      // The cast says the type, so the literal need not.
      const Value value = constant->as<ConstantNode>()->value.get();
      return {quote_literal(to_text(*constant->type.type, value, format_)) +
              "::" + type_name(cast->type)};
    }
    if (const auto* row = cast == nullptr ? nullptr : cast->operand->as<ast::Row>()) {
      return {fmt::format("ROW({})::{}", padded_fields(*row, cast->type), type_name(cast->type))};
    }
    const auto* reference = expr.as<ast::ColumnRef>();
    const ShownRange* range = reference == nullptr ? nullptr : range_of(*reference);
    if (range == nullptr) return form_of(expr);
    const std::string name = quote_identifier(range->name);
    if (reference->star) return {name + ".*"};
    if (reference->names.size() == 1) return {name};
    return {name + "." + quote_identifier(column_name(*range, *reference))};
  }

  // With NULL for the attributes that the type has gained since the view was made.
  std::string padded_fields(const ast::Row& row, const ast::TypeName& name) {
    std::string fields;
    for (const ast::ExprPtr& field : row.fields)
      fields += (fields.empty() ? "" : ", ") + text(*field);
    const Type& type = *view_.types.at(outline_position(name.name.name).value()).type;
    if (!is_composite(type)) return fields;
    for (auto i = row.fields.size(); i < as_composite(type).version().attributes.size(); ++i) {
      fields += fields.empty() ? "NULL" : ", NULL";
    }
    return fields;
  }

  // Null unless it is one.
  const Expr* constant_at(const ast::Expr& expr) const {
    const auto* parameter = expr.as<ast::Parameter>();
    const Expr* value = parameter ? view_.constants.at(parameter->number - 1).get() : nullptr;
    return value != nullptr && value->as<ConstantNode>() != nullptr ? value : nullptr;
  }

  // Null for a column of a VALUES list, in its own ORDER BY.
  const ShownRange* range_of(const ast::ColumnRef& reference) const {
    const auto found = ranges_.find(reference.names.front());
    return found == ranges_.end() ? nullptr : &found->second;
  }

  static std::string column_name(const ShownRange& range, const ast::ColumnRef& reference) {
    const std::optional<std::size_t> number = outline_position(reference.names.back());
    return number ? range.columns.at(*number) : reference.names.back();
  }

  std::vector<ListItem> list_items(const ast::Expr& expr) override {
    const auto* reference = expr.as<ast::ColumnRef>();
    if (reference == nullptr || reference->names.size() != 2) return {{text(expr)}};
    return {{text(expr), column_name(*range_of(*reference), *reference)}};
  }

  std::string type_name(const ast::TypeName& name) override {
    const std::optional<std::size_t> position = outline_position(name.name.name);
    return position ? deparse_type(view_.types.at(*position), format_) : name.name.name;
  }

  std::string routine_name(const ast::QualifiedName& name, bool is_operator) override {
    const std::optional<std::size_t> position = outline_position(name.schema);
    if (!position) return QueryPrinter::routine_name(name, is_operator);
    // All that is not in pg_catalog is spelled by its oid.
    const Function routine{.oid = view_.routines.at(*position),
                           .schema = kNoOid,
                           .name = name.name,
                           .is_operator = is_operator};
    return deparse_routine(routine, format_);
  }

  std::string field_name(const ast::FieldSelection& field) override {
    return quote_identifier(present_field_name(view_, field, catalog_));
  }

  std::string table(const ast::TableRef& reference) override {
    const ShownRange& range = ranges_.at(reference.alias.name);
    const RelationPtr& relation = range.relation;
    const std::string& own_name = relation == nullptr ? reference.name.name : relation->name;
    std::string out = quote_identifier(own_name);
    if (relation != nullptr && names_with_query(own_name)) {
      out.insert(0, quote_identifier(catalog_.schema_name_of(*relation)) + ".");
    } else if (relation != nullptr) {
      out = format_.names->object_name(type_oid::kRegclass, relation->oid);
    }
    if (range.name == own_name && !range.lists_columns) return out;
    return out + " " + range_name(reference.alias) + range_columns(reference.alias);
  }

  std::string range_name(const ast::Alias& alias) override {
    return quote_identifier(ranges_.at(alias.name).name);
  }

  std::string range_columns(const ast::Alias& alias) override {
    const ShownRange& range = ranges_.at(alias.name);
    std::vector<std::string> columns = range.columns;
    std::erase(columns, "");
    return range.lists_columns && !columns.empty() ? name_list_text(columns) : "";
  }

  std::optional<Spelling> join_condition(const ast::Join& join) override {
    return join.on == nullptr ? std::nullopt : std::optional(spell(*join.on));
  }

  std::string locked_name(const ast::QualifiedName& name) override {
    return range_name({name.name});
  }

  const ViewQuery& view_;
  const CatalogSnapshot& catalog_;
  const FormatContext& format_;
  std::span<const std::string> parameters_;
  // By their names in the outline.
  std::unordered_map<std::string, ShownRange> ranges_;
};

bool starts_with_values(const ast::Select& select) {
  const ast::Select* first = &select;
  while (const auto* operation = std::get_if<ast::SetOperation>(&first->body)) {
    first = operation->left.get();
  }
  return std::holds_alternative<ast::Values>(first->body);
}

}  // namespace

std::string standard_body_of(const RoutineEntry& routine, const CatalogSnapshot& catalog,
                             const FormatContext& format) {
  std::vector<std::string> parameters;
  std::size_t inputs = 0;
  for (const RoutineParameter& parameter : routine.parameters) {
    if (!routine.takes(parameter)) continue;
    if (parameter.is_input()) ++inputs;
    // Only a query with a FROM clause can have a column of the same name.
    const std::string prefix = routine.is_return && routine.queries->front().ranges.empty()
                                   ? ""
                                   : quote_identifier(routine.name) + ".";
    parameters.push_back(parameter.name.empty() ? fmt::format("${}", inputs)
                                                : prefix + quote_identifier(parameter.name));
  }
  std::string body = "BEGIN ATOMIC\n";
  for (const ViewQuery& query : *routine.queries) {
    const ast::StatementPtr outline = parse_view_query(query.outline);
    const ast::Select& select = *outline->as<ast::Select>();
    DefinitionPrinter printer(query, catalog, format, /*pretty=*/false, parameters);
    if (routine.is_return) {
      return "RETURN " + printer.text(*std::get<ast::SelectCore>(select.body).targets.front().expr);
    }
    body += printer.query(select) + ";\n";
  }
  return body + "END";
}

// A dump gives CREATE VIEW no list of columns, so the query has to name them.
std::string view_definition(const ViewEntry& view, const CatalogSnapshot& catalog,
                            const FormatContext& format, bool pretty) {
  if (view.former) return " " + view.former->text + "\n";
  std::vector<std::string> names;
  bool has_names_of_values = true;
  for (const Column& column : view.columns) {
    names.push_back(column.name);
    has_names_of_values &= column.name == fmt::format("column{}", names.size());
  }
  const ast::StatementPtr outline = parse_view_query(view.query.outline);
  const ast::Select& select = *outline->as<ast::Select>();
  std::string text = DefinitionPrinter(view.query, catalog, format, pretty).query(select, names);
  if (has_names_of_values || !starts_with_values(select)) return text;
  return fmt::format(" SELECT *\n   FROM ({}) {}{}", text, quote_identifier(view.name),
                     name_list_text(names));
}

}  // namespace sw
