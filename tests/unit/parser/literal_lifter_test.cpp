#include "parser/literal_lifter.h"

#include <map>
#include <random>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "parser/parsed.h"

namespace sw::test {
namespace {

std::string key_of(std::string_view text) {
  LiteralLifter lifter;
  EXPECT_TRUE(lifter.lift(text)) << text;
  return std::string(lifter.key());
}

std::vector<std::string> lifted_from(std::string_view text) {
  LiteralLifter lifter;
  EXPECT_TRUE(lifter.lift(text)) << text;
  std::vector<std::string> values;
  for (const LiftedLiteral& literal : lifter.literals()) values.emplace_back(literal.text);
  return values;
}

TEST(LiteralLifter, KeyIgnoresValuesAndSigns) {
  EXPECT_EQ(key_of("UPDATE t SET a = a + -42 WHERE b = 'x';"),
            key_of("UPDATE t SET a = a + 7 WHERE b = 'it''s';"));
}

TEST(LiteralLifter, KeyTellsKindsApart) {
  EXPECT_NE(key_of("SELECT 2147483647"), key_of("SELECT 2147483648"));
  EXPECT_NE(key_of("SELECT 2147483648"), key_of("SELECT 9223372036854775808"));
  EXPECT_NE(key_of("SELECT 1"), key_of("SELECT 1.0"));
  EXPECT_NE(key_of("SELECT 1"), key_of("SELECT '1'"));
  EXPECT_NE(key_of("SELECT 5::text"), key_of("SELECT -5::text"));
}

TEST(LiteralLifter, TakesOnlyAUnaryMinus) {
  EXPECT_THAT(lifted_from("SELECT -1, a -2, (a)-3, a=-4, (-5.5e-1), a%-6"),
              testing::ElementsAre("-1", "2", "3", "-4", "-5.5e-1", "6"));
}

TEST(LiteralLifter, GivesEveryNumberInDecimal) {
  EXPECT_THAT(lifted_from("SELECT 1_000, -0x1F, 0o17, 0b1_01, 1_0.2_5e1_0, 0xFFFFFFFFFFFFFFFF"),
              testing::ElementsAre("1000", "-31", "15", "5", "10.25e10", "18446744073709551615"));
  EXPECT_EQ(key_of("SELECT 0x7FFFFFFF"), key_of("SELECT 1"));
  EXPECT_EQ(key_of("SELECT 0x80000000"), key_of("SELECT 2147483648"));
}

TEST(LiteralLifter, LooksPastNamesCommentsAndOtherStrings) {
  EXPECT_THAT(lifted_from("SELECT t1.a$2, \"3'\", E'\\'4', $x$ 5 $$ $x$, 'a'\n'b' /* /* 6 */ 7 */"
                          ", 'it''s', '''' -- 8"),
              testing::ElementsAre("it's", "'"));
}

TEST(LiteralLifter, DeclinesWhatCannotBeCached) {
  LiteralLifter lifter;
  for (const char* text :
       {"SELECT 1; SELECT 2", "SELECT $1", "SELECT 'a", "SELECT \"a", "SELECT 1x", "SELECT 1e+",
        "SELECT /* a", "SELECT $$a", "SELECT E'a\\"}) {
    EXPECT_FALSE(lifter.lift(text)) << text;
  }
  EXPECT_FALSE(lifter.lift(std::string_view("SELECT \0", 8)));
}

// Spells a tree with its literals left out, and collects those by offset.
std::string shape_of(const ast::ExprPtr& expr, std::map<int, ast::Literal>& literals) {
  if (!expr) return "";
  if (const auto* literal = expr->as<ast::Literal>()) {
    literals[expr->offset] = *literal;
    return "?";
  }
  if (const auto* cast = expr->as<ast::Cast>()) return "cast " + shape_of(cast->operand, literals);
  if (const auto* op = expr->as<ast::Operator>()) {
    return "(" + shape_of(op->left, literals) + op->name.name + shape_of(op->right, literals) + ")";
  }
  return "other";
}

// Both invariants, against the real grammar, on random runs of awkward tokens.
TEST(LiteralLifter, AgreesWithTheGrammar) {
  const std::vector<std::string> pieces = {
      "-",  "-",       "+",  "*",          "%",   "=",  "^",   " ", " ",   "\n",  "(", ")",
      "5",  "5",       "0",  "2147483648", "1.5", ".5", "e",   "a", "'x'", "'''", "'", "\\",
      "$$", "::text ", "/*", "*/",         "\"",  "u&", "'y'", "_", "0x",  "F"};
  std::mt19937 random(1);
  std::map<std::string, std::string> shape_by_key;
  LiteralLifter lifter;
  int matched_count = 0;
  for (int round = 0; round < 20'000; ++round) {
    std::string text = "SELECT ";
    for (auto count = 1 + random() % 6; count > 0; --count)
      text += pieces[random() % pieces.size()];
    const bool lifted = lifter.lift(text);
    std::vector<ast::Target> targets;
    try {
      targets = parsed_core(text).targets;
    } catch (const SqlError&) {
      continue;
    }
    ASSERT_TRUE(lifted) << text;
    if (targets.empty()) continue;

    std::map<int, ast::Literal> literals;
    const std::string shape = shape_of(targets[0].expr, literals);
    bool all_matched = true;
    for (const LiftedLiteral& literal : lifter.literals()) {
      const auto found = literals.find(literal.offset);
      all_matched &= found != literals.end();
      if (found == literals.end()) continue;
      ++matched_count;
      ASSERT_EQ(found->second.kind, literal.kind) << text;
      if (literal.kind == LiteralKind::kInt4) {
        ASSERT_EQ(std::stoi(found->second.text), std::stoi(std::string(literal.text))) << text;
      } else {
        ASSERT_EQ(found->second.text, literal.text) << text;
      }
    }
    const auto known = shape_by_key.find(std::string(lifter.key()));
    if (known != shape_by_key.end()) {
      ASSERT_EQ(known->second, shape) << text;
    } else if (all_matched) {
      shape_by_key.emplace(lifter.key(), shape);
    }
  }
  EXPECT_GT(matched_count, 1000);
}

}  // namespace
}  // namespace sw::test
