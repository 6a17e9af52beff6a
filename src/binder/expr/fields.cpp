// Taking a record or a composite apart, and the notation in which f(x) and x.f are the same.
#include <algorithm>
#include <array>

#include "base/sql_error.h"
#include "binder/expr/expr_binder.h"
#include "binder/typing/overloads.h"
#include "binder/view/outline_names.h"
#include "binder/view/resolutions.h"
#include "catalog/catalog_session.h"

namespace sw {
namespace {

SqlError missing_field_error(const Term& row, std::string_view name) {
  const std::string type = display_name(row.expr->type);
  if (!has_fields(row.type())) {
    return {SqlState::kWrongObjectType,
            fmt::format("column notation .{} applied to type {}, which is not a composite type",
                        name, type)};
  }
  return {SqlState::kUndefinedColumn,
          is_composite(row.type())
              ? fmt::format("column \"{}\" not found in data type {}", name, type)
              : fmt::format("could not identify column \"{}\" in record data type", name)};
}

// Its outline could not say which of the two is meant.
void refuse_notation_in_view(const StatementState& statement, std::string_view name, int offset) {
  if (statement.resolutions == nullptr) return;
  throw unsupported("a view that writes a function as a field, or a field as a function")
      .hint(fmt::format("Write {0}(x) for a function, and (x).{0} for a field.", name))
      .at(offset);
}

}  // namespace

std::vector<NamedTerm> ExprBinder::split_record(const Term& record) {
  if (!has_fields(record.type())) {
    throw SqlError(SqlState::kWrongObjectType,
                   fmt::format("type {} is not composite", record.type().display_name()));
  }
  const std::vector<NamedField> fields = statement_.fields_of(*record.expr);
  const bool is_constructor = record.expr->as<RowNode>() != nullptr;
  const bool is_numbered = is_composite(record.type());
  if (fields.empty() && !is_constructor && !is_numbered) {
    throw unsupported("taking apart a record of unknown shape").at(record.offset());
  }
  std::vector<NamedTerm> terms;
  for (std::uint32_t i = 0; i < fields.size(); ++i) {
    const std::uint32_t index = is_numbered ? fields[i].column : i;
    ExprPtr value = is_constructor && index < record.expr->args.size()
                        ? record.expr->args[index]
                        : make_expr(FieldNode{index}, fields[i].type, {record.expr});
    terms.push_back(
        {fields[i].name, {std::move(value), record.source}, fields[i].relation, fields[i].column});
  }
  return terms;
}

ExprPtr ExprBinder::select_field(const Term& row, const ast::FieldSelection& selection) {
  const ViewQuery* view = statement_.view_query();
  const std::string name =
      view == nullptr
          ? selection.name
          : present_field_name(*view, selection, *statement_.context.catalog.snapshot());
  if (name.empty()) throw unsupported("row expansion via \"*\" here").at(row.offset());
  if (has_fields(row.type())) {
    const std::vector<NamedTerm> fields = split_record(row);
    const auto found = std::ranges::find(fields, name, &NamedTerm::name);
    if (found != fields.end()) {
      if (statement_.resolutions != nullptr) {
        statement_.resolutions->fields[&selection] = {name, found->relation, found->column};
      }
      return found->term.expr;
    }
  }
  if (ExprPtr call = call_as_field(name, row, row.offset())) return call;
  throw missing_field_error(row, name).at(row.offset());
}

ExprPtr ExprBinder::call_as_field(const std::string& name, const Term& argument, int offset) {
  const std::vector<const Function*> best =
      best_overloads(statement_.context.catalog.find_routines("", name),
                     std::array{&argument.type()}, coercer_.casts());
  if (best.size() != 1) return nullptr;
  const Function& function = *best.front();
  const bool returns_rows = function.kind == Function::Kind::kSetReturning;
  if (function.kind != Function::Kind::kScalar && !returns_rows) return nullptr;
  refuse_notation_in_view(statement_, name, offset);
  ResolvedCall resolved = cast_arguments(function, {&argument, 1});
  ExprPtr call = make_expr(CallNode{&function}, resolved.result, std::move(resolved.args));
  return returns_rows ? add_expansion(std::move(call), offset) : call;
}

ExprPtr ExprBinder::field_as_call(const ast::FunctionCall& call, std::span<const Term> arguments,
                                  int offset) {
  const bool is_plain = call.name.schema.empty() && !call.distinct && !call.variadic &&
                        call.order_by.empty() && call.filter == nullptr && call.over == nullptr;
  if (!is_plain || arguments.size() != 1 || call.arguments.front()->as<ast::NamedArgument>() ||
      statement_.fields_of(*arguments.front().expr).empty()) {
    return nullptr;
  }
  const std::vector<NamedTerm> fields = split_record(arguments.front());
  const auto found = std::ranges::find(fields, call.name.name, &NamedTerm::name);
  if (found == fields.end()) return nullptr;
  refuse_notation_in_view(statement_, call.name.name, offset);
  return found->term.expr;
}

}  // namespace sw
