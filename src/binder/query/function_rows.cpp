#include "binder/query/function_rows.h"

#include "binder/view/resolutions.h"

namespace sw {
namespace {

// An outline reads the columns of a function by position, so none of the attributes may go, and
// none may be added where other columns follow them.
void keep_attribute_positions(const FunctionSource& source, StatementState& statement) {
  std::vector<ViewField>& kept = statement.resolutions->kept_attributes;
  for (const FunctionCall& call : source.calls) {
    if (!call.attributes || call.attributes->empty()) continue;
    for (const NamedField& field : statement.fields_of(*call.call)) {
      kept.push_back({field.name, field.relation, field.column});
    }
    if (source.ordinality || &call != &source.calls.back()) {
      kept.push_back({.relation = kept.back().relation, .column = kept.back().column});
    }
  }
}

}  // namespace

void prepare_function_rows(FunctionSource& source, FromRange& range, Scope& scope) {
  if (scope.statement.resolutions != nullptr) keep_attribute_positions(source, scope.statement);
  if (!scope.in_nullable_side || range.is_scalar) return;
  if (!source.ordinality) source.ordinality = scope.statement.add_column();
  range.presence = make_column({int8_type()}, *source.ordinality);
}

}  // namespace sw
