// Operators, and the comparisons that are spelled with keywords.
#include <algorithm>
#include <array>

#include "base/sql_error.h"
#include "binder/expr/expr_binder.h"
#include "binder/expr/inspection.h"
#include "binder/typing/overloads.h"
#include "binder/typing/polymorphism.h"
#include "binder/view/resolutions.h"
#include "expr/fold.h"
#include "expr/function_registry.h"
#include "types/domain_type.h"

namespace sw {
namespace {

// Spelled out, an ordering of rows nests once for each field.
constexpr std::size_t kMaxSpelledRowFields = 100;

// BETWEEN, IN and row comparisons repeat their operands, so nesting them multiplies the size.
constexpr std::size_t kMaxRepeatedNodes = 100'000;

void check_repeatable(const Term& operand) {
  if (operand.expr->size <= kMaxRepeatedNodes) return;
  throw SqlError(SqlState::kStatementTooComplex, "expression is too complex").at(operand.offset());
}

bool is_row_constructor(const ast::Expr& expr) { return expr.as<ast::Row>() != nullptr; }

bool is_scalar_subquery(const ast::Expr& expr) {
  const auto* subquery = expr.as<ast::Subquery>();
  return subquery != nullptr && subquery->kind == ast::Subquery::Kind::kScalar;
}

ast::QualifiedName operator_at(std::string_view name, int offset) {
  return {.name = std::string(name), .offset = offset};
}

void check_row_lengths(std::size_t left, std::size_t right, int offset) {
  if (left == right) return;
  throw SqlError(SqlState::kSyntaxError, "unequal number of entries in row expressions").at(offset);
}

// Whether the call is of <, <=, > or >= in a sort order, which ties it to the other three and to =.
bool is_ordering(const ExprPtr& call) {
  const Comparison comparison = function_of(*call)->comparison;
  return holds(comparison, -1) != holds(comparison, 1);
}

// Another operator of the sort order that `call` compares by, whatever the search path.
const Function* sibling_operator(const Expr& call, Comparison comparison) {
  return FunctionRegistry::builtin().find(operator_name(comparison), function_of(call)->parameters);
}

ExprPtr make_null_test(ExprPtr operand, bool negated) {
  return make_expr(NullTestNode{negated}, {bool_type()}, {std::move(operand)});
}

bool is_null_literal(const ast::Expr& expr) {
  const auto* literal = expr.as<ast::Literal>();
  return literal != nullptr && literal->kind == LiteralKind::kNull;
}

// Appends `term`, or its own terms if it is the same operation.
void append_flattened(ExprPtr term, LogicNode::Op op, std::vector<ExprPtr>& terms) {
  const auto* logic = term->as<LogicNode>();
  if (logic != nullptr && logic->op == op) {
    terms.insert(terms.end(), term->args.begin(), term->args.end());
  } else {
    terms.push_back(std::move(term));
  }
}

}  // namespace

const Function& ExprBinder::choose_operator(const ast::QualifiedName& name,
                                            std::span<const Type* const> types) {
  const std::vector<const Function*> best =
      best_overloads(overloads_of(name, name.offset), types, coercer_.casts());
  if (best.size() == 1 && statement_.resolutions != nullptr) {
    statement_.resolutions->note_routine(name.offset, *best.front());
  }
  if (best.size() == 1) return *best.front();

  const bool is_binary = types.size() == 2;
  const std::string signature =
      fmt::format("{}{} {}", is_binary ? types.front()->display_name() + " " : "", spell(name),
                  types.back()->display_name());
  if (best.empty()) {
    throw SqlError(SqlState::kUndefinedFunction, "operator does not exist: " + signature)
        .hint(is_binary ? "No operator matches the given name and argument types. "
                          "You might need to add explicit type casts."
                        : "No operator matches the given name and argument type. "
                          "You might need to add an explicit type cast.")
        .at(name.offset);
  }
  throw SqlError(SqlState::kAmbiguousFunction, "operator is not unique: " + signature)
      .hint(
          "Could not choose a best candidate operator. You might need to add explicit type casts.")
      .at(name.offset);
}

ExprBinder::ResolvedCall ExprBinder::resolve_operator(const ast::QualifiedName& name,
                                                      std::span<const Term> operands) {
  std::vector<const Type*> types;
  for (const Term& operand : operands) types.push_back(&operand.type());
  return cast_arguments(choose_operator(name, types), operands);
}

ExprPtr ExprBinder::apply_operator(const ast::QualifiedName& name, const Term& left,
                                   const Term& right) {
  ResolvedCall call = resolve_operator(name, std::array{left, right});
  return make_expr(CallNode{call.function, CallNode::Syntax::kOperator}, call.result,
                   std::move(call.args));
}

std::vector<Term> ExprBinder::bind_comparand(const ast::Expr& expr, bool as_row) {
  if (as_row) return bind_list(expr.as<ast::Row>()->fields);
  return {bind(expr)};
}

ExprPtr ExprBinder::compare_rows(const ast::QualifiedName& op, std::span<const Term> left,
                                 std::span<const Term> right) {
  check_row_lengths(left.size(), right.size(), op.offset);
  if (left.empty()) {
    throw SqlError(SqlState::kFeatureNotSupported, "cannot compare rows of zero length")
        .at(op.offset);
  }
  std::vector<ExprPtr> pairs;
  for (std::size_t i = 0; i < left.size(); ++i) {
    check_repeatable(left[i]);
    check_repeatable(right[i]);
    pairs.push_back(apply_operator(op, left[i], right[i]));
    if (pairs.back()->type.type == bool_type()) continue;
    throw SqlError(SqlState::kDatatypeMismatch,
                   fmt::format("row comparison operator must yield type boolean, not type {}",
                               pairs.back()->type.type->display_name()))
        .at(op.offset);
  }
  if (pairs.size() == 1 || op.name == "=") return make_and(std::move(pairs));
  if (op.name == "<>") return make_or(std::move(pairs));
  if (!std::ranges::all_of(pairs, is_ordering)) {
    throw SqlError(SqlState::kFeatureNotSupported,
                   "could not determine interpretation of row comparison operator " + op.name)
        .at(op.offset);
  }
  return order_rows(pairs);
}

// `pairs` apply the operator to each field.
ExprPtr ExprBinder::order_rows(std::span<const ExprPtr> pairs) {
  const auto is_volatile = [](const ExprPtr& pair) {
    return volatility_of(*pair) == Volatility::kVolatile;
  };
  if (pairs.size() > kMaxSpelledRowFields || std::ranges::any_of(pairs, is_volatile)) {
    RowOrderNode node;
    std::vector<ExprPtr> args;
    for (const ExprPtr& pair : pairs) {
      node.operators.push_back(sibling_operator(*pair, Comparison::kEqual));
      node.operators.push_back(function_of(*pair));
      args.insert(args.end(), pair->args.begin(), pair->args.end());
    }
    return make_expr(std::move(node), {bool_type()}, std::move(args));
  }

  // (a, b) < (x, y) becomes a <= x AND (a < x OR b < y), whose first term can bound an index scan.
  using enum Comparison;
  const bool is_less = holds(function_of(*pairs.front())->comparison, -1);
  ExprPtr result = pairs.back();
  for (std::size_t i = pairs.size() - 1; i-- > 0;) {
    const auto compare = [&](Comparison comparison) {
      const CallNode call{sibling_operator(*pairs[i], comparison), CallNode::Syntax::kOperator};
      return make_expr(call, {bool_type()}, pairs[i]->args);
    };
    result = make_and({compare(is_less ? kLessOrEqual : kGreaterOrEqual),
                       make_or({compare(is_less ? kLess : kGreater), result})});
  }
  return result;
}

ExprPtr ExprBinder::bind_node(const ast::Operator& op, const ast::Expr& expr) {
  ast::QualifiedName name = op.name;
  name.offset = expr.offset;
  if (op.left == nullptr) {
    ResolvedCall call = resolve_operator(name, std::array{bind(*op.right)});
    return make_expr(CallNode{call.function, CallNode::Syntax::kOperator}, call.result,
                     std::move(call.args));
  }
  if (is_row_constructor(*op.left) && is_scalar_subquery(*op.right)) {
    return compare_with_only_row(name, bind_comparand(*op.left, true), *op.right);
  }
  if (is_row_constructor(*op.left) && is_row_constructor(*op.right)) {
    const std::vector<Term> left = bind_comparand(*op.left, true);
    return compare_rows(name, left, bind_comparand(*op.right, true));
  }
  const Term left = bind(*op.left);
  return apply_operator(name, left, bind(*op.right));
}

ExprPtr ExprBinder::bind_node(const ast::Logical& logical, const ast::Expr&) {
  if (logical.kind == ast::Logical::Kind::kNot) {
    return make_not(coercer_.require(bind(*logical.operands.front()), *bool_type(), "NOT"));
  }
  const bool is_and = logical.kind == ast::Logical::Kind::kAnd;
  const LogicNode::Op op = is_and ? LogicNode::Op::kAnd : LogicNode::Op::kOr;
  std::vector<ExprPtr> terms;
  for (const ast::ExprPtr& operand : logical.operands) {
    ExprPtr term = coercer_.require(bind(*operand), *bool_type(), is_and ? "AND" : "OR");
    reject_sets_in(*term, is_and ? "AND" : "OR");
    terms.push_back(std::move(term));
  }
  return make_expr(LogicNode{op}, {bool_type()}, std::move(terms));
}

ExprPtr ExprBinder::bind_null_test(const Term& operand, bool negated) {
  // This says nothing of a parameter's type.
  if (operand.expr->as<ParameterNode>()) return make_null_test(operand.expr, negated);
  // A row is null if all its fields are, and not null if none is. Testing them singly lets the
  // planner use the tests, but would wrongly look inside a field that is itself a row.
  const auto is_row = [](const ExprPtr& field) { return has_fields(*field->type.type); };
  if (!operand.expr->as<RowNode>() || std::ranges::any_of(operand.expr->args, is_row)) {
    return make_null_test(coercer_.settle(operand), negated);
  }
  std::vector<ExprPtr> tests;
  for (const NamedTerm& field : split_record(operand)) {
    tests.push_back(make_null_test(field.term.expr, negated));
  }
  return make_and(std::move(tests));
}

ExprPtr ExprBinder::bind_node(const ast::IsTest& test, const ast::Expr&) {
  const Term operand = bind(*test.operand);
  if (test.kind == ast::IsTest::Kind::kNull) return bind_null_test(operand, test.negated);

  BooleanTestNode node{.test = BooleanTestNode::Test::kUnknown, .negated = test.negated};
  std::string_view word = "UNKNOWN";
  if (test.kind != ast::IsTest::Kind::kUnknown) {
    const bool is_true = test.kind == ast::IsTest::Kind::kTrue;
    node.test = is_true ? BooleanTestNode::Test::kTrue : BooleanTestNode::Test::kFalse;
    word = is_true ? "TRUE" : "FALSE";
  }
  const std::string construct = fmt::format("IS {}{}", test.negated ? "NOT " : "", word);
  return make_expr(node, {bool_type()}, {coercer_.require(operand, *bool_type(), construct)});
}

ExprPtr ExprBinder::bind_node(const ast::IsDistinct& test, const ast::Expr& expr) {
  // Against a bare NULL, this needs no operator.
  if (is_null_literal(*test.left) || is_null_literal(*test.right)) {
    const ast::Expr& other = is_null_literal(*test.right) ? *test.left : *test.right;
    const ExprPtr value = coercer_.settle(bind(other));
    if (!has_fields(*value->type.type)) return make_null_test(value, !test.negated);
    // Unlike IS NULL, it does not look at a row's fields.
    const std::array types{record_type(), record_type()};
    const Function& equals = choose_operator(operator_at("=", expr.offset), types);
    return make_expr(DistinctNode{&equals, test.negated}, {bool_type()},
                     {value, make_constant(value->type, Value())});
  }
  const bool as_rows = is_row_constructor(*test.left) && is_row_constructor(*test.right);
  const std::vector<Term> left = bind_comparand(*test.left, as_rows);
  const std::vector<Term> right = bind_comparand(*test.right, as_rows);
  check_row_lengths(left.size(), right.size(), expr.offset);

  std::vector<ExprPtr> tests;
  for (std::size_t i = 0; i < left.size(); ++i) {
    ResolvedCall call =
        resolve_operator(operator_at("=", expr.offset), std::array{left[i], right[i]});
    tests.push_back(
        make_expr(DistinctNode{call.function, test.negated}, {bool_type()}, std::move(call.args)));
  }
  return test.negated ? make_and(std::move(tests)) : make_or(std::move(tests));
}

ExprPtr ExprBinder::bind_node(const ast::Between& between, const ast::Expr& expr) {
  const bool as_rows = is_row_constructor(*between.operand) && is_row_constructor(*between.low) &&
                       is_row_constructor(*between.high);
  std::vector<Term> operand = bind_comparand(*between.operand, as_rows);
  const std::vector<Term> low = bind_comparand(*between.low, as_rows);
  const std::vector<Term> high = bind_comparand(*between.high, as_rows);

  const auto test = [&](std::span<const Term> from, std::span<const Term> to) {
    const auto compare = [&](std::string_view op, std::span<const Term> bound) {
      ExprPtr comparison = compare_rows(operator_at(op, expr.offset), operand, bound);
      // A parameter keeps the type that the first comparison gave it.
      if (between.operand->as<ast::Parameter>() != nullptr) operand = {bind(*between.operand)};
      return comparison;
    };
    if (between.negated) return make_or({compare("<", from), compare(">", to)});
    return make_and({compare(">=", from), compare("<=", to)});
  };
  if (!between.symmetric) return test(low, high);
  std::vector<ExprPtr> both_ways{test(low, high), test(high, low)};
  return between.negated ? make_and(std::move(both_ways)) : make_or(std::move(both_ways));
}

ExprPtr ExprBinder::quantify(const ast::QualifiedName& op, bool all, const Term& left,
                             const Term& array) {
  if (!array.is_unknown() && !array.type().is_array()) {
    throw SqlError(SqlState::kWrongObjectType, "op ANY/ALL (array) requires array on right side")
        .at(op.offset);
  }
  const std::array types{&left.type(), array.is_unknown()
                                           ? unknown_type()
                                           : &value_type_of(*array.type().element_type())};
  const Function& function = choose_operator(op, types);
  if (function.result != bool_type()) {
    throw SqlError(SqlState::kWrongObjectType,
                   "op ANY/ALL (array) requires operator to yield boolean")
        .at(op.offset);
  }
  if (function.comparison != Comparison::kNone && is_composite(*types[0]) && types[0] == types[1]) {
    return make_expr(QuantifiedNode{&function, all}, {bool_type()}, {left.expr, array.expr});
  }
  const PolymorphicTypes actual = PolymorphicTypes::deduce(function, types).value();
  const Type& element = actual.resolve(*function.parameters[1]);
  const Type& array_type = &element == types[1] ? array.type() : array_type_of(element, op.offset);
  return make_expr(QuantifiedNode{&function, all}, {bool_type()},
                   {coercer_.cast_implicitly(left, actual.resolve(*function.parameters[0])),
                    coercer_.cast_implicitly(array, array_type)});
}

ExprPtr ExprBinder::bind_node(const ast::ArrayComparison& comparison, const ast::Expr& expr) {
  ast::QualifiedName op = comparison.op;
  op.offset = expr.offset;
  const Term left = bind(*comparison.left);
  return quantify(op, comparison.all, left, bind(*comparison.array));
}

ExprPtr ExprBinder::bind_node(const ast::InList& list, const ast::Expr& expr) {
  const ast::QualifiedName op = operator_at(list.negated ? "<>" : "=", expr.offset);
  const LogicNode::Op logic = list.negated ? LogicNode::Op::kAnd : LogicNode::Op::kOr;
  const bool as_rows = is_row_constructor(*list.operand) &&
                       std::ranges::all_of(list.items, [](const ast::ExprPtr& item) {
                         return is_row_constructor(*item);
                       });
  const std::vector<Term> left = bind_comparand(*list.operand, as_rows);
  std::vector<std::vector<Term>> items;
  for (const ast::ExprPtr& item : list.items) items.push_back(bind_comparand(*item, as_rows));

  // Items that do not depend on the row share one array, if they have a type in common.
  const auto is_fixed = [&](const std::vector<Term>& item) {
    return !as_rows && !reads_column(*item.front().expr, [this](ColumnId id) {
      return scope_.owner_of(id) == &scope_;
    });
  };
  std::vector<const Type*> types;
  for (const std::vector<Term>& item : items) {
    if (is_fixed(item)) types.push_back(&item.front().type());
  }
  const Type* common = nullptr;
  if (types.size() > 1) {
    types.insert(types.begin(), &left.front().type());
    common = find_common_type(types);
  }

  std::vector<ExprPtr> tests;
  if (common != nullptr && common != record_type() && common->array_type() != nullptr) {
    std::vector<ExprPtr> elements;
    for (const std::vector<Term>& item : items) {
      if (is_fixed(item)) elements.push_back(coercer_.cast_implicitly(item.front(), *common));
    }
    std::erase_if(items, is_fixed);
    const Term array{make_expr(ArrayNode{}, {common->array_type()}, std::move(elements))};
    tests.push_back(quantify(op, list.negated, left.front(), array));
  }
  for (const std::vector<Term>& item : items) {
    append_flattened(compare_rows(op, left, item), logic, tests);
  }
  return list.negated ? make_and(std::move(tests)) : make_or(std::move(tests));
}

}  // namespace sw
