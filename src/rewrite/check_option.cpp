#include "rewrite/check_option.h"

#include <fmt/format.h>

#include "expr/function.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

constexpr SqlState kWithCheckOptionViolation = sql_state("44000");

// The names of the view, the table's schema and the table come before the row's values. The error
// names the table so that those are withheld from whoever may not read it.
constexpr std::size_t kFirstRejectedValue = 3;

Value reject_row_of_view(const Call& call) {
  std::vector<std::string> values;
  for (std::size_t i = kFirstRejectedValue; i < call.args.size(); ++i) {
    values.push_back(call[i].is_null() ? "null"
                                       : to_text(call.type(i), call[i], call.context.format));
  }
  throw SqlError(kWithCheckOptionViolation,
                 fmt::format("new row violates check option for view \"{}\"", call.bytes(0)))
      .detail(fmt::format("Failing row contains ({}).", fmt::join(values, ", ")))
      .table(std::string(call.bytes(1)), std::string(call.bytes(2)));
}

}  // namespace

ExprPtr make_check_option(const ExprPtr& condition, const Relation& view, const TableSource& row,
                          const CatalogSnapshot& catalog) {
  // Volatile, so that it is neither folded nor dropped for lack of a reader.
  static const Function reject{.name = "reject_row",
                               .result = bool_type(),
                               .is_strict = false,
                               .volatility = Volatility::kVolatile,
                               .scalar = reject_row_of_view};
  const Relation& table = *row.relation;
  std::vector<ExprPtr> arguments;
  for (const std::string& name : {view.name, catalog.schema_name_of(table), table.name}) {
    arguments.push_back(make_constant({text_type()}, Value::from_bytes(name)));
  }
  for (const ColumnNo number : table.live_columns()) {
    arguments.push_back(make_column(table.columns[number].type, row.id_of(number)));
  }
  return make_expr(CaseNode{}, {bool_type()},
                   {condition, make_bool(true), make_call(reject, std::move(arguments))});
}

}  // namespace sw
