#include <set>

#include <gtest/gtest.h>

#include "expr/cast.h"
#include "expr/compiled_expr.h"
#include "expr/deparse.h"
#include "expr/fold.h"
#include "expr/serialization.h"
#include "support/sql_state_of.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

ExprPtr number(std::int64_t value) { return make_constant({int4_type()}, Value::from_int(value)); }
ExprPtr column_a() { return make_column({int4_type()}, 0); }
ExprPtr column_b() { return make_column({varchar_type()}, 1); }

ExprPtr call(std::string_view name, const std::vector<ExprPtr>& args) {
  std::vector<const Type*> types;
  for (const ExprPtr& arg : args) types.push_back(arg->type.type);
  return make_call(*FunctionRegistry::builtin().find(name, types), args);
}

std::string spelled(const ExprPtr& expr, bool pretty = false) {
  const auto name = [](ColumnId id) { return id == 0 ? "a" : "b"; };
  return deparse(*expr, {.column_name = name, .pretty = pretty});
}

ExprPtr reloaded(Bytes bytes) {
  return deserialize_expr(bytes, FunctionRegistry::builtin(),
                          [](Oid oid) { return find_builtin_type(oid); });
}

// CASE a WHEN 1 THEN 10 ELSE 1 / 0 END, for any operand.
ExprPtr guarded_division(const ExprPtr& operand) {
  const ExprPtr is_one = call("=", {make_expr(PlaceholderNode(), {int4_type()}), number(1)});
  return make_expr(CaseNode{true}, {int4_type()},
                   {operand, is_one, number(10), call("/", {number(1), number(0)})});
}

std::vector<ExprPtr> assorted_expressions() {
  const Function* equals = find_comparison(Comparison::kEqual, *int4_type(), *int4_type());
  const Function* less = find_comparison(Comparison::kLess, *int4_type(), *int4_type());
  const ExprPtr list = make_expr(ArrayNode(), {int4_type()->array_type()}, {number(1), column_a()});
  const ExprPtr test = call(">", {column_a(), number(-1)});
  return {
      guarded_division(column_a()),
      make_or({test, make_not(test)}),
      make_parameter({text_type()}, 3),
      make_constant({text_type()}, Value::from_bytes("it's")),
      make_constant({text_type()}, Value()),
      make_cast(column_a(), {varchar_type(), 7}, true),
      make_cast(list, {numeric_type()->array_type()}, false),
      make_expr(NullTestNode{true}, {bool_type()}, {column_a()}),
      make_expr(BooleanTestNode{BooleanTestNode::Test::kUnknown, true}, {bool_type()}, {test}),
      make_expr(DistinctNode{equals, true}, {bool_type()}, {column_a(), number(1)}),
      make_expr(NullIfNode{equals}, {int4_type()}, {column_a(), number(1)}),
      make_expr(MinMaxNode{true}, {int4_type()}, {column_a(), number(1)}),
      make_expr(CoalesceNode(), {int4_type()}, {column_a(), number(1)}),
      make_expr(QuantifiedNode{equals, true}, {bool_type()}, {number(2), list}),
      make_expr(SubscriptNode{true}, list->type, {list, number(1), number(2)}),
      make_expr(FieldNode{1}, {int4_type()},
                {make_expr(RowNode{{"x", "y"}}, {record_type()}, {number(1), number(2)})}),
      make_expr(RowOrderNode{{equals, less, equals, less}}, {bool_type()},
                {column_a(), number(1), column_a(), number(2)}),
  };
}

TEST(Serialization, RestoresEveryKindOfNode) {
  std::set<std::size_t> kinds;
  for (const ExprPtr& expr : assorted_expressions()) {
    const ExprPtr copy = reloaded(serialize_expr(*expr));
    EXPECT_TRUE(are_equal(*expr, *copy)) << spelled(expr);
    EXPECT_EQ(spelled(copy), spelled(expr));
    walk(*copy, [&](const Expr& node) { kinds.insert(node.node.index()); });
  }
  // Only subqueries are never stored.
  EXPECT_EQ(kinds.size(), std::variant_size_v<Expr::Node> - 1);
}

TEST(Serialization, RefusesTruncatedBytesAndLaterVersions) {
  std::string bytes = serialize_expr(*guarded_division(column_a()));
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_EQ(test::sql_state_of([&] { reloaded(bytes.substr(0, size)); }), "XX001");
  }
  ++bytes[0];
  EXPECT_EQ(test::sql_state_of([&] { reloaded(bytes); }), "XX001");
}

TEST(Serialization, FormatNeverChanges) {
  using namespace std::string_literals;
  const ExprPtr negated = call("-", {number(5)});
  const std::string first = "\1\3\x17\xFF\xFF\xFF\xFF\1-\1\x17\1\1\0\x17\xFF\xFF\xFF\xFF\1\5\0"s;
  EXPECT_TRUE(are_equal(*reloaded(first), *negated));
  EXPECT_EQ(serialize_expr(*negated),
            "\2\3\x17\xFF\xFF\xFF\xFF\0\x9C\x31\1\1\0\x17\xFF\xFF\xFF\xFF\0\1\5\0"s);
}

TEST(Serialization, RefusesAFunctionThatIsNotThere) {
  const Function stranger{
      .oid = kFirstUserOid, .name = "abs", .parameters = {int4_type()}, .result = int4_type()};
  const std::string bytes = serialize_expr(*make_call(stranger, {number(5)}));
  EXPECT_EQ(test::sql_state_of([&] { reloaded(bytes); }), "XX001");
}

TEST(Folding, ComputesImmutableWorkOnly) {
  EXPECT_EQ(spelled(fold_constants(call("+", {column_a(), call("*", {number(2), number(3)})}))),
            "(a + 6)");
  EXPECT_EQ(spelled(fold_constants(call("gen_random_uuid", {}))), "gen_random_uuid()");
  const ExprPtr today =
      make_cast(make_constant({text_type()}, Value::from_bytes("today")), {date_type()}, true);
  EXPECT_EQ(fold_constants(today), today);
  EXPECT_EQ(volatility_of(*today), Volatility::kStable);
}

TEST(Folding, SkipsUnreachableArms) {
  EXPECT_EQ(spelled(fold_constants(guarded_division(number(1)))), "10");
  EXPECT_EQ(test::sql_state_of([] { fold_constants(guarded_division(number(2))); }), "22012");
}

TEST(Folding, KeepsNullInConnectives) {
  const ExprPtr test = call(">", {column_a(), number(0)});
  const ExprPtr unknown = make_constant({bool_type()}, Value());
  EXPECT_EQ(fold_constants(make_and({make_bool(true), test})), test);
  EXPECT_EQ(spelled(fold_constants(make_and({unknown, test, make_bool(false)}))), "false");
  EXPECT_EQ(spelled(fold_constants(make_or({unknown, test}))), "((a > 0) OR NULL::boolean)");
}

TEST(Deparsing, FollowsPostgres) {
  const ExprPtr as_text = make_cast(column_b(), {text_type()}, false);
  const ExprPtr quoted = make_constant({text_type()}, Value::from_bytes("it's"));
  const ExprPtr sum = call("*", {call("+", {column_a(), number(-1)}), number(2)});
  const ExprPtr check = make_and({call("<>", {as_text, quoted}), call(">", {sum, number(0)})});
  EXPECT_EQ(spelled(check), "(((b)::text <> 'it''s'::text) AND (((a + '-1'::integer) * 2) > 0))");
  EXPECT_EQ(spelled(check, true), "b::text <> 'it''s'::text AND ((a + '-1'::integer) * 2) > 0");
  EXPECT_EQ(spelled(as_text), "b");
  EXPECT_EQ(spelled(make_cast(column_a(), {varchar_type(), 7}, true)), "(a)::character varying(3)");
}

TEST(Casts, OnlyOrderPreservingRelabelsAreStripped) {
  const ExprPtr column = column_b();
  const ExprPtr padded = make_cast(column, {bpchar_type()}, false);
  EXPECT_EQ(strip_relabels(make_cast(column, {text_type()}, false)), column);
  EXPECT_EQ(strip_relabels(padded), padded);
}

TEST(CompiledExpr, ReadsColumnsWhereItIsTold) {
  const CompiledExpr compiled(call("-", {column_a(), make_parameter({int4_type()}, 0)}),
                              [](ColumnId) { return std::size_t{1}; });
  Arena arena;
  const Value parameters[] = {Value::from_int(3)};
  EvalContext context{.arena = &arena, .parameters = parameters};
  const Value row[] = {Value(), Value::from_int(10)};
  EXPECT_EQ(compiled.evaluate(row, context).as_int(), 7);
  EXPECT_EQ(arena.reserved_bytes(), 0U);
}

TEST(FunctionRegistry, EveryBuiltinIsFoundByItsOid) {
  const FunctionRegistry& registry = FunctionRegistry::builtin();
  registry.for_each([&](const Function& function) {
    EXPECT_EQ(registry.find(function.oid), &function) << function.name;
  });
}

// Stored expressions hold these oids. A new function leaves the digest as it is.
TEST(FunctionRegistry, OidsNeverChange) {
  constexpr Oid kLastPinned = 7510;
  std::uint32_t digest = 0;
  for (const auto& [oid, signature] : builtin_function_oids()) {
    if (oid > kLastPinned) break;
    for (const char c : signature) digest = digest * 31 + static_cast<unsigned char>(c) + oid;
  }
  EXPECT_EQ(digest, 695071213U);
}

TEST(FunctionRegistry, AdditionsLeaveTheBuiltinsAlone) {
  FunctionRegistry registry;
  const Function& added =
      registry.add("answer(text[]) -> int4", [](const Call&) { return Value::from_int(42); });
  const Type* const parameters[] = {text_type()->array_type()};
  EXPECT_EQ(registry.find("answer", parameters), &added);
  EXPECT_TRUE(FunctionRegistry::builtin().candidates("answer").empty());
  EXPECT_EQ(registry.candidates("md5")[0], FunctionRegistry::builtin().candidates("md5")[0]);
}

}  // namespace
}  // namespace sw
