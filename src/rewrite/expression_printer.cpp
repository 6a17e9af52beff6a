// The expressions of a query: the other half of QueryPrinter.
#include <array>

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "base/stack_depth.h"
#include "binder/binder.h"
#include "binder/scope.h"
#include "binder/view/outline_names.h"
#include "rewrite/query_printer.h"
#include "types/quoting.h"

namespace sw {
namespace {

template <typename Enum, std::size_t kCount>
const char* word_for(Enum kind, const std::array<const char*, kCount>& words) {
  return words.at(static_cast<std::size_t>(kind));
}

const char* json_format_text(ast::JsonFormat format) {
  return word_for(format, std::array{"", " FORMAT JSON", " FORMAT JSON ENCODING UTF8"});
}

// The field of EXTRACT, which is written as a word. Null for any other call.
const ast::Literal* extracted_field(const ast::FunctionCall& call) {
  if (call.name.name != "extract" || call.arguments.size() != 2) return nullptr;
  const auto* field = call.arguments.front()->as<ast::Literal>();
  return field != nullptr && field->kind == LiteralKind::kString ? field : nullptr;
}

}  // namespace

Spelling QueryPrinter::form_of(const ast::Expr& expr) {
  check_stack_depth();
  return std::visit([&](const auto& node) { return this->form(node); }, expr.node);
}

std::string QueryPrinter::text(const ast::Expr& expr, Precedence needed) {
  return spell(expr).within(needed, pretty_);
}

std::string QueryPrinter::routine_name(const ast::QualifiedName& name, bool is_operator) {
  const std::string place =
      outline_position(name.schema) ? quote_identifier(name.schema) + "." : "";
  if (!is_operator) return place + quote_identifier(name.name);
  return place.empty() ? name.name : fmt::format("OPERATOR({}{})", place, name.name);
}

std::string QueryPrinter::texts(const ast::ExprList& exprs) {
  std::string out;
  for (const ast::ExprPtr& expr : exprs) out += (out.empty() ? "" : ", ") + text(*expr);
  return out;
}

std::string QueryPrinter::list(const ast::ExprList& exprs) {
  std::string out;
  for (const ast::ExprPtr& expr : exprs) {
    for (const ListItem& each : list_items(*expr)) out += (out.empty() ? "" : ", ") + each.text;
  }
  return out;
}

std::string QueryPrinter::sort_items(std::span<const ast::SortItem> items) {
  std::string out;
  for (const ast::SortItem& key : items) {
    out += (out.empty() ? "" : ", ") + text(*key.expr);
    if (key.direction == ast::SortDirection::kDescending) out += " DESC";
    out += word_for(key.nulls, std::array{"", " NULLS FIRST", " NULLS LAST"});
  }
  return out;
}

std::string QueryPrinter::frame_bound(const ast::FrameBound& bound) {
  const std::string distance = bound.distance == nullptr ? "" : text(*bound.distance);
  return distance +
         word_for(bound.kind, std::array{"UNBOUNDED PRECEDING", " PRECEDING", "CURRENT ROW",
                                         " FOLLOWING", "UNBOUNDED FOLLOWING"});
}

std::string QueryPrinter::window(const ast::Window& window) {
  std::vector<std::string> parts;
  if (!window.base.empty()) parts.push_back(quote_identifier(window.base));
  if (!window.partition_by.empty()) parts.push_back("PARTITION BY " + texts(window.partition_by));
  if (!window.order_by.empty()) parts.push_back("ORDER BY " + sort_items(window.order_by));
  if (const std::optional<ast::Frame>& frame = window.frame) {
    const std::string start = frame_bound(frame->start);
    parts.push_back(fmt::format(
        "{} BETWEEN {} AND {}{}", word_for(frame->unit, std::array{"RANGE", "ROWS", "GROUPS"}),
        start, frame_bound(frame->end),
        word_for(frame->exclusion,
                 std::array{"", " EXCLUDE CURRENT ROW", " EXCLUDE GROUP", " EXCLUDE TIES"})));
  }
  return fmt::format("({})", fmt::join(parts, " "));
}

Spelling QueryPrinter::test_form(const ast::Expr& operand, bool negated, std::string_view what) {
  std::string subject = text(operand, Precedence::kSum);
  if (pretty_ && operand.as<ast::Subquery>() != nullptr) subject = "(" + subject + ")";
  return {fmt::format("{} IS {}{}", subject, negated ? "NOT " : "", what), Precedence::kTest};
}

Spelling QueryPrinter::form(const ast::Literal& literal) {
  if (literal.kind == LiteralKind::kNull) return {"NULL"};
  if (literal.kind == LiteralKind::kString) return {quote_literal(literal.text)};
  if (literal.kind == LiteralKind::kBits) {
    return {literal.text.front() + quote_literal(literal.text.substr(1))};
  }
  // A cast would bind more tightly than the sign.
  return {literal.text, literal.text.starts_with('-') ? Precedence::kProduct : Precedence::kAtom};
}

Spelling QueryPrinter::form(const ast::Parameter& parameter) {
  return {fmt::format("${}", parameter.number)};
}

Spelling QueryPrinter::form(const ast::ColumnRef& reference) {
  return {quote_identifier(reference.names.back())};
}

Spelling QueryPrinter::form(const ast::SessionValue& value) {
  const std::string keyword = absl::AsciiStrToUpper(column_name_of({value}));
  return {value.precision ? fmt::format("{}({})", keyword, *value.precision) : keyword};
}

Spelling QueryPrinter::form(const ast::Default& /*word*/) { return {"DEFAULT"}; }

Spelling QueryPrinter::form(const ast::MergeAction& /*call*/) { return {"MERGE_ACTION()"}; }

Spelling QueryPrinter::form(const ast::PartAssignment& /*assignment*/) {
  throw unsupported("an assignment in a view");
}

Spelling QueryPrinter::form(const ast::Operator& op) {
  const std::string name = routine_name(op.name, /*is_operator=*/true);
  if (op.left == nullptr) return spell_prefix(name, spell(*op.right), pretty_);
  const Spelling left = spell(*op.left);
  return spell_infix(left, name, spell(*op.right), pretty_);
}

Spelling QueryPrinter::form(const ast::Logical& logical) {
  using enum Precedence;
  if (logical.kind == ast::Logical::Kind::kNot) {
    return {"NOT " + text(*logical.operands.front(), kTest), kNot};
  }
  const bool is_and = logical.kind == ast::Logical::Kind::kAnd;
  Spelling joined{.precedence = is_and ? kAnd : kOr};
  for (const ast::ExprPtr& operand : logical.operands) {
    if (!joined.text.empty()) joined.text += is_and ? " AND " : " OR ";
    joined.text += text(*operand, joined.precedence);
  }
  return joined;
}

Spelling QueryPrinter::form(const ast::IsTest& test) {
  return test_form(*test.operand, test.negated,
                   word_for(test.kind, std::array{"NULL", "TRUE", "FALSE", "UNKNOWN"}));
}

Spelling QueryPrinter::form(const ast::IsDistinct& test) {
  return test_form(*test.left, test.negated,
                   "DISTINCT FROM " + text(*test.right, Precedence::kSum));
}

Spelling QueryPrinter::form(const ast::Between& between) {
  using enum Precedence;
  const std::array sides{text(*between.operand, kSum), text(*between.low, kSum),
                         text(*between.high, kSum)};
  return {fmt::format("{} {}BETWEEN {}{} AND {}", sides[0], between.negated ? "NOT " : "",
                      between.symmetric ? "SYMMETRIC " : "", sides[1], sides[2]),
          kTest};
}

Spelling QueryPrinter::form(const ast::InList& list) {
  const std::string operand = text(*list.operand, Precedence::kSum);
  return {fmt::format("{} {}IN ({})", operand, list.negated ? "NOT " : "", texts(list.items)),
          Precedence::kTest};
}

Spelling QueryPrinter::form(const ast::ArrayComparison& comparison) {
  const std::string left = text(*comparison.left, Precedence::kAtom);
  return {fmt::format("{} {} {} ({})", left, routine_name(comparison.op, /*is_operator=*/true),
                      comparison.all ? "ALL" : "ANY", text(*comparison.array)),
          Precedence::kQuantified};
}

Spelling QueryPrinter::form(const ast::Subquery& subquery) {
  using Kind = ast::Subquery::Kind;
  const std::string inner = nested(*subquery.query, /*is_in_expression=*/true);
  if (subquery.kind == Kind::kScalar) return {inner};
  if (subquery.kind == Kind::kArray) return {"ARRAY" + inner};
  if (subquery.kind == Kind::kExists) return {"(EXISTS " + inner + ")"};
  std::string comparison = routine_name(subquery.op, /*is_operator=*/true) +
                           (subquery.kind == Kind::kAny ? " ANY" : " ALL");
  if (comparison == "= ANY") comparison = "IN";
  return {fmt::format("({} {} {})", text(*subquery.left, Precedence::kAtom), comparison, inner)};
}

Spelling QueryPrinter::form(const ast::FunctionCall& call) {
  if (const ast::Literal* field = extracted_field(call)) {
    const bool is_word = quote_identifier(field->text) == field->text;
    return {fmt::format("EXTRACT({} FROM {})", is_word ? field->text : quote_literal(field->text),
                        text(*call.arguments.back()))};
  }
  std::string out = routine_name(call.name, /*is_operator=*/false) + "(";
  if (call.star) out += '*';
  if (call.distinct) out += "DISTINCT ";
  for (const ast::ExprPtr& argument : call.arguments) {
    if (&argument != call.arguments.data()) out += ", ";
    if (call.variadic && &argument == &call.arguments.back()) out += "VARIADIC ";
    out += text(*argument);
  }
  if (!call.order_by.empty()) {
    out += (call.within_group ? ") WITHIN GROUP (ORDER BY " : " ORDER BY ") +
           sort_items(call.order_by);
  }
  return {out + ")" + call_suffixes(call)};
}

std::string QueryPrinter::call_suffixes(const ast::FunctionCall& call) {
  std::string out = call.filter == nullptr ? "" : " FILTER (WHERE " + text(*call.filter) + ")";
  if (call.over == nullptr) return out;
  return out + " OVER " +
         (call.over->name.empty() ? window(*call.over) : quote_identifier(call.over->name));
}

Spelling QueryPrinter::form(const ast::NamedArgument& argument) {
  return {fmt::format("{} => {}", quote_identifier(argument.name), text(*argument.value))};
}

Spelling QueryPrinter::form(const ast::Conditional& conditional) {
  return {fmt::format(
      "{}({})", word_for(conditional.kind, std::array{"COALESCE", "NULLIF", "GREATEST", "LEAST"}),
      texts(conditional.arguments))};
}

Spelling QueryPrinter::form(const ast::Cast& cast) {
  const Spelling operand = spell(*cast.operand);
  // ARRAY[] takes its type from a cast that follows it directly.
  const bool is_bare = cast.operand->as<ast::Array>() != nullptr || operand.text == "NULL";
  return spell_cast(operand, type_name(cast.type), pretty_ || is_bare);
}

Spelling QueryPrinter::form(const ast::Collate& collate) {
  return {fmt::format("({} COLLATE {})", text(*collate.operand, Precedence::kAtom),
                      quote_identifier(collate.collation.name))};
}

Spelling QueryPrinter::form(const ast::Case& choice) {
  std::string out = line(kIndentStep, "CASE");
  {
    const Override deeper(indent_, indent_ + kIndentStep / 2);
    if (choice.operand != nullptr) out += " " + text(*choice.operand);
    for (const ast::Case::When& when : choice.whens) {
      out += line(kIndentStep, "WHEN ") + text(*when.condition);
      out += " THEN " + text(*when.result);
    }
    if (choice.otherwise != nullptr) out += line(kIndentStep, "ELSE ") + text(*choice.otherwise);
  }
  return {out + line(kIndentStep, "END")};
}

Spelling QueryPrinter::form(const ast::Array& array) {
  return {"ARRAY[" + texts(array.elements) + "]"};
}

Spelling QueryPrinter::form(const ast::Row& row) { return {"ROW(" + list(row.fields) + ")"}; }

Spelling QueryPrinter::form(const ast::Indirection& indirection) {
  return {steps_after(*indirection.operand, indirection.steps)};
}

std::string QueryPrinter::steps_after(const ast::Expr& operand,
                                      std::span<const ast::IndirectionStep> steps) {
  std::string out = spell(operand).text;
  const bool subscripts_column = operand.as<ast::ColumnRef>() != nullptr && !steps.empty() &&
                                 std::holds_alternative<ast::Subscript>(steps.front()) &&
                                 out.find('(') == std::string::npos;
  if (!subscripts_column) out = "(" + out + ")";
  for (const ast::IndirectionStep& step : steps) {
    if (const auto* field = std::get_if<ast::FieldSelection>(&step)) {
      out += "." + field_name(*field);
      continue;
    }
    const auto& subscript = std::get<ast::Subscript>(step);
    out += '[';
    if (subscript.lower != nullptr) out += text(*subscript.lower);
    if (subscript.is_slice) out += ':';
    if (subscript.upper != nullptr) out += text(*subscript.upper);
    out += ']';
  }
  return out;
}

Spelling QueryPrinter::form(const ast::GroupingSets& sets) {
  return {fmt::format("{}({})", word_for(sets.kind, std::array{"GROUPING SETS ", "ROLLUP", "CUBE"}),
                      grouping_items(sets.items))};
}

Spelling QueryPrinter::form(const ast::Grouping& grouping) {
  return {"GROUPING(" + list(grouping.arguments) + ")"};
}

Spelling QueryPrinter::form(const ast::JsonConstructor& call) {
  using enum ast::JsonConstructor::Kind;
  const bool is_object = call.kind == kObject || call.kind == kObjectAggregate;
  std::string inside;
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    const auto& [value, format] = call.arguments[i];
    if (i > 0) inside += is_object && i % 2 == 1 ? " : " : ", ";
    inside += call.kind == kArrayOfQuery ? list({value}) : text(*value, Precedence::kAtom);
    inside += json_format_text(format);
  }
  const ast::FunctionCall* aggregation = call.aggregation.get();
  if (aggregation != nullptr && !aggregation->order_by.empty()) {
    inside += " ORDER BY " + sort_items(aggregation->order_by);
  }
  if (call.kind != kSerialize && !inside.empty() && call.skips_nulls == is_object) {
    inside += is_object ? " ABSENT ON NULL" : " NULL ON NULL";
  }
  if (call.has_unique_keys) inside += " WITH UNIQUE KEYS";
  if (call.returning != nullptr) {
    inside += " RETURNING " + type_name(*call.returning) + json_format_text(call.returning_format);
  }
  const char* name =
      word_for(call.kind, std::array{"JSON_OBJECT", "JSON_ARRAY", "JSON_OBJECTAGG", "JSON_ARRAYAGG",
                                     "JSON_ARRAYAGG", "JSON_SERIALIZE"});
  return {fmt::format("{}({}){}", name, inside, aggregation ? call_suffixes(*aggregation) : "")};
}

Spelling QueryPrinter::form(const ast::IsJson& test) {
  std::string what =
      word_for(test.kind, std::array{"JSON", "JSON SCALAR", "JSON ARRAY", "JSON OBJECT"});
  if (test.has_unique_keys) what += " WITH UNIQUE KEYS";
  return test_form(*test.operand, /*negated=*/false, what);
}

}  // namespace sw
