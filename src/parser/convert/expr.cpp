// Converts expressions.
#include <unordered_map>

#include "parser/convert/convert.h"

namespace sw::convert {
namespace {

using ExprNode = decltype(ast::Expr::node);

ast::Parameter parameter(const RawNode& node) {
  return {.number = static_cast<int>(node["number"].number())};
}

ast::ColumnRef column_ref(const RawNode& node) {
  ast::ColumnRef result;
  for (const RawNode& field : node["fields"].items()) {
    if (field.type() == "A_Star") {
      result.star = true;
    } else {
      result.names.push_back(field.string());
    }
  }
  return result;
}

ExprNode operator_like(const RawNode& node) {
  const std::string_view kind = node["kind"].text();
  ast::QualifiedName name = qualified_name(node["name"], node.offset());
  ast::ExprPtr left = expr(node["lexpr"]);
  const RawNode& right = node["rexpr"];

  if (kind == "AEXPR_OP" || kind == "AEXPR_LIKE" || kind == "AEXPR_ILIKE" ||
      kind == "AEXPR_SIMILAR") {
    return ast::Operator{std::move(name), std::move(left), expr(right)};
  }
  if (kind == "AEXPR_OP_ANY" || kind == "AEXPR_OP_ALL") {
    return ast::ArrayComparison{std::move(name), kind == "AEXPR_OP_ALL", left, expr(right)};
  }
  if (kind == "AEXPR_DISTINCT" || kind == "AEXPR_NOT_DISTINCT") {
    return ast::IsDistinct{kind == "AEXPR_NOT_DISTINCT", left, expr(right)};
  }
  if (kind == "AEXPR_NULLIF") {
    return ast::Conditional{ast::Conditional::Kind::kNullIf, {left, expr(right)}};
  }
  if (kind == "AEXPR_IN") return ast::InList{name.name == "<>", left, exprs(right)};
  if (kind.find("BETWEEN") == std::string_view::npos) throw node["kind"].refusal();
  return ast::Between{.negated = kind.starts_with("AEXPR_NOT"),
                      .symmetric = kind.ends_with("SYM"),
                      .operand = left,
                      .low = expr(right.items()[0]),
                      .high = expr(right.items()[1])};
}

ast::Logical logical(const RawNode& node) {
  using enum ast::Logical::Kind;
  return {.kind = node["boolop"].choose<ast::Logical::Kind>(
              {{"AND_EXPR", kAnd}, {"OR_EXPR", kOr}, {"NOT_EXPR", kNot}}),
          .operands = exprs(node["args"])};
}

ast::IsTest is_test(const RawNode& node) {
  using enum ast::IsTest::Kind;
  const RawNode& test = node[node.type() == "NullTest" ? "nulltesttype" : "booltesttype"];
  ast::IsTest result = test.choose<ast::IsTest>({
      {"IS_NULL", {kNull, false}},
      {"IS_NOT_NULL", {kNull, true}},
      {"IS_TRUE", {kTrue, false}},
      {"IS_NOT_TRUE", {kTrue, true}},
      {"IS_FALSE", {kFalse, false}},
      {"IS_NOT_FALSE", {kFalse, true}},
      {"IS_UNKNOWN", {kUnknown, false}},
      {"IS_NOT_UNKNOWN", {kUnknown, true}},
  });
  result.operand = expr(node["arg"]);
  return result;
}

ast::Subquery sublink(const RawNode& node) {
  using enum ast::Subquery::Kind;
  ast::Subquery result{.kind = node["subLinkType"].choose<ast::Subquery::Kind>({
                           {"EXPR_SUBLINK", kScalar},
                           {"EXISTS_SUBLINK", kExists},
                           {"ANY_SUBLINK", kAny},
                           {"ALL_SUBLINK", kAll},
                           {"ARRAY_SUBLINK", kArray},
                       }),
                       .query = subquery(node["subselect"]),
                       .left = expr(node["testexpr"]),
                       .op = qualified_name(node["operName"], node.offset()),
                       .fingerprint = node.fingerprint()};
  if (result.left && result.op.name.empty()) result.op.name = "=";
  return result;
}

ast::FunctionCall function_call(const RawNode& node) {
  node.skip("funcformat");
  const RawNode& over = node["over"];
  return {.name = qualified_name(node["funcname"], node.offset()),
          .arguments = exprs(node["args"]),
          .star = node["agg_star"].flag(),
          .distinct = node["agg_distinct"].flag(),
          .variadic = node["func_variadic"].flag(),
          .within_group = node["agg_within_group"].flag(),
          .order_by = each(node["agg_order"], sort_item),
          .filter = expr(node["agg_filter"]),
          .over = over ? std::make_shared<const ast::Window>(window(over)) : nullptr};
}

ast::NamedArgument named_argument(const RawNode& node) {
  node.skip("argnumber");
  return {.name = node["name"].string(), .value = expr(node["arg"])};
}

ast::Conditional coalesce(const RawNode& node) {
  return {.kind = ast::Conditional::Kind::kCoalesce, .arguments = exprs(node["args"])};
}

ast::Conditional greatest_or_least(const RawNode& node) {
  using enum ast::Conditional::Kind;
  return {.kind = node["op"].text() == "IS_GREATEST" ? kGreatest : kLeast,
          .arguments = exprs(node["args"])};
}

ast::SessionValue session_value(const RawNode& node) {
  using enum ast::SessionValue::Kind;
  const int precision = static_cast<int>(node["typmod"].number());
  return node["op"].choose<ast::SessionValue>({
      {"SVFOP_CURRENT_DATE", {kCurrentDate}},
      {"SVFOP_CURRENT_TIME", {kCurrentTime}},
      {"SVFOP_CURRENT_TIME_N", {kCurrentTime, precision}},
      {"SVFOP_CURRENT_TIMESTAMP", {kCurrentTimestamp}},
      {"SVFOP_CURRENT_TIMESTAMP_N", {kCurrentTimestamp, precision}},
      {"SVFOP_LOCALTIME", {kLocalTime}},
      {"SVFOP_LOCALTIME_N", {kLocalTime, precision}},
      {"SVFOP_LOCALTIMESTAMP", {kLocalTimestamp}},
      {"SVFOP_LOCALTIMESTAMP_N", {kLocalTimestamp, precision}},
      {"SVFOP_CURRENT_ROLE", {kCurrentRole}},
      {"SVFOP_CURRENT_USER", {kCurrentUser}},
      {"SVFOP_USER", {kUser}},
      {"SVFOP_SESSION_USER", {kSessionUser}},
      {"SVFOP_CURRENT_CATALOG", {kCurrentCatalog}},
      {"SVFOP_CURRENT_SCHEMA", {kCurrentSchema}},
  });
}

ast::Cast cast(const RawNode& node) {
  return {.operand = expr(node["arg"]), .type = type_name(node["typeName"])};
}

ast::Collate collate(const RawNode& node) {
  return {.operand = expr(node["arg"]),
          .collation = qualified_name(node["collname"], node.offset())};
}

ast::Case::When when_clause(const RawNode& node) {
  return {.condition = expr(node["expr"]), .result = expr(node["result"])};
}

ast::Case case_expr(const RawNode& node) {
  return {.operand = expr(node["arg"]),
          .whens = each(node["args"], when_clause),
          .otherwise = expr(node["defresult"])};
}

ast::Array array(const RawNode& node) { return {.elements = exprs(node["elements"])}; }

ast::Row row(const RawNode& node) {
  node.skip("row_format");
  return {.fields = exprs(node["args"])};
}

ast::Indirection indirection(const RawNode& node) {
  return {.operand = expr(node["arg"]), .steps = each(node["indirection"], indirection_step)};
}

ast::Default default_value(const RawNode&) { return {}; }

ExprNode grouping_sets(const RawNode& node) {
  using enum ast::GroupingSets::Kind;
  if (node["kind"].text() == "GROUPING_SET_EMPTY") return ast::Row();
  return ast::GroupingSets{.kind = node["kind"].choose<ast::GroupingSets::Kind>({
                               {"GROUPING_SET_SETS", kSets},
                               {"GROUPING_SET_ROLLUP", kRollup},
                               {"GROUPING_SET_CUBE", kCube},
                           }),
                           .items = exprs(node["content"])};
}

ast::Grouping grouping(const RawNode& node) { return {.arguments = exprs(node["args"])}; }

template <auto kConvert>
ExprNode as_expr(const RawNode& node) {
  return kConvert(node);
}

}  // namespace

ast::Literal literal(const RawNode& node) {
  if (const RawNode& value = node["ival"]) {
    return {LiteralKind::kInt4, std::to_string(value.number())};
  }
  if (const RawNode& value = node["sval"]) return {LiteralKind::kString, value.string()};
  if (const RawNode& value = node["fval"]) return {kind_of_number(value.text()), value.string()};
  if (const RawNode& value = node["boolval"]) {
    return {LiteralKind::kBool, value.flag() ? "true" : "false"};
  }
  node.skip("isnull");
  return {LiteralKind::kNull};
}

ast::IndirectionStep indirection_step(const RawNode& node) {
  if (node.type() != "A_Indices") return ast::FieldSelection{node.string()};
  return ast::Subscript{.is_slice = node["is_slice"].flag(),
                        .lower = expr(node["lidx"]),
                        .upper = expr(node["uidx"])};
}

ast::ExprPtr expr(const RawNode& node) {
  static const std::unordered_map<std::string_view, ExprNode (*)(const RawNode&)> converters = {
      {"A_ArrayExpr", as_expr<array>},
      {"A_Const", as_expr<literal>},
      {"A_Expr", operator_like},
      {"A_Indirection", as_expr<indirection>},
      {"BoolExpr", as_expr<logical>},
      {"BooleanTest", as_expr<is_test>},
      {"CaseExpr", as_expr<case_expr>},
      {"CoalesceExpr", as_expr<coalesce>},
      {"CollateClause", as_expr<collate>},
      {"ColumnRef", as_expr<column_ref>},
      {"FuncCall", as_expr<function_call>},
      {"GroupingFunc", as_expr<grouping>},
      {"GroupingSet", grouping_sets},
      {"MinMaxExpr", as_expr<greatest_or_least>},
      {"NamedArgExpr", as_expr<named_argument>},
      {"NullTest", as_expr<is_test>},
      {"ParamRef", as_expr<parameter>},
      {"RowExpr", as_expr<row>},
      {"SQLValueFunction", as_expr<session_value>},
      {"SetToDefault", as_expr<default_value>},
      {"SubLink", as_expr<sublink>},
      {"TypeCast", as_expr<cast>},
  };
  if (!node) return nullptr;
  const auto found = converters.find(node.type());
  if (found == converters.end()) throw node.refusal();
  return std::make_shared<const ast::Expr>(ast::Expr{found->second(node), node.offset()});
}

ast::ExprList exprs(const RawNode& list) { return each(list, expr); }

}  // namespace sw::convert
