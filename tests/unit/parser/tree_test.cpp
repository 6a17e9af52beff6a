// The trees that statements and expressions parse to.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "parser/parsed.h"
#include "support/sql_state_of.h"

namespace sw::test {
namespace {

using testing::ElementsAre;

TEST(Tree, Predicates) {
  const auto between = parsed_expr<ast::Between>("a NOT BETWEEN SYMMETRIC 1 AND 2");
  EXPECT_TRUE(between.negated && between.symmetric);
  EXPECT_EQ(literal_text(between.high), "2");
  EXPECT_TRUE(parsed_expr<ast::InList>("a NOT IN (1)").negated);
  EXPECT_FALSE(parsed_expr<ast::InList>("a IN (1)").negated);
  EXPECT_EQ(parsed_expr<ast::Subquery>("a IN (SELECT 1)").op.name, "=");
  EXPECT_EQ(parsed_expr<ast::Operator>("a NOT LIKE b").name.name, "!~~");
  EXPECT_EQ(parsed_expr<ast::Literal>("false").text, "false");
  EXPECT_EQ(parsed_expr<ast::Literal>("''").kind, LiteralKind::kString);
  EXPECT_EQ(parsed_expr<ast::SessionValue>("localtime(0)").precision, 0);
}

// Operators and columns, with every operation in parentheses.
std::string grouping_of(const ast::ExprPtr& expr) {
  if (expr == nullptr) return "";
  if (const auto* column = expr->as<ast::ColumnRef>()) return column->names.at(0);
  if (const auto* test = expr->as<ast::IsTest>()) return "(" + grouping_of(test->operand) + "?)";
  if (const auto* logical = expr->as<ast::Logical>()) {
    std::string text;
    for (const ast::ExprPtr& operand : logical->operands) {
      text += "&|!"[static_cast<int>(logical->kind)] + grouping_of(operand);
    }
    return "(" + text + ")";
  }
  const auto& op = std::get<ast::Operator>(expr->node);
  return "(" + grouping_of(op.left) + op.name.name + grouping_of(op.right) + ")";
}

TEST(Tree, Precedence) {
  const auto grouped = [](const char* text) { return grouping_of(parse_expression(text)); };
  EXPECT_EQ(grouped("a - b - c * d ^ e ^ f"), "((a-b)-(c*((d^e)^f)))");
  EXPECT_EQ(grouped("-a ^ b"), "((-a)^b)");
  EXPECT_EQ(grouped("@ a + b || c"), "((@(a+b))||c)");
  EXPECT_EQ(grouped("a || b LIKE c != d IS NULL"), "((((a||b)~~c)<>d)?)");
  EXPECT_EQ(grouped("a IS NULL = b"), "((a?)=b)");
  EXPECT_EQ(grouped("a = NOT b = c"), "(a=(!(b=c)))");
  EXPECT_EQ(grouped("a OR NOT b AND c OR d"), "(|a|(&(!b)&c)|d)");
  EXPECT_EQ(grouped("(a AND b) AND (c AND d)"), "(&a&b&(&c&d))");
}

TEST(Tree, TellsAQueryInParenthesesFromAnExpression) {
  EXPECT_TRUE(parsed_expr<ast::Operator>("(((SELECT 1)) + 1)").left->as<ast::Subquery>());
  EXPECT_TRUE(parsed_expr<ast::Subquery>("(((SELECT 1)) LIMIT 1)").query->limit);
  EXPECT_EQ(parsed_expr<ast::Subquery>("a IN ((SELECT 1))").kind, ast::Subquery::Kind::kAny);
  EXPECT_EQ(parsed_expr<ast::InList>("a IN ((SELECT 1), 2)").items.size(), 2);
  EXPECT_THAT(parsed_expr<ast::ColumnRef>("(values)").names, ElementsAre("values"));
}

TEST(Tree, FingerprintsIgnoreSpellingAlone) {
  const auto fingerprint = [](const char* text) {
    return parsed_expr<ast::Subquery>(text).fingerprint;
  };
  const std::uint64_t first = fingerprint("(SELECT a::int FROM t x WHERE b != (SELECT 1))");
  EXPECT_EQ(first,
            fingerprint("(select CAST(\"a\" AS integer) from T as x where (b<>(select 1)))"));
  EXPECT_NE(first, fingerprint("(SELECT a::int FROM t x WHERE b != (SELECT 2))"));
  EXPECT_NE(first, fingerprint("(SELECT a::int FROM t y WHERE b != (SELECT 1))"));
  EXPECT_NE(first, fingerprint("ARRAY(SELECT a::int FROM t x WHERE b != (SELECT 1))"));
}

TEST(Tree, WindowFrames) {
  using enum ast::FrameBound::Kind;
  const auto frame_of = [](const std::string& text) {
    return parsed_expr<ast::FunctionCall>("f() OVER (" + text + ")").over->frame;
  };
  EXPECT_FALSE(frame_of(""));
  const ast::Frame rows = *frame_of("ROWS BETWEEN 1 PRECEDING AND 2 FOLLOWING EXCLUDE TIES");
  EXPECT_EQ(rows.unit, ast::Frame::Unit::kRows);
  EXPECT_EQ(rows.start.kind, kPreceding);
  EXPECT_EQ(rows.end.kind, kFollowing);
  EXPECT_EQ(literal_text(rows.end.distance), "2");
  EXPECT_EQ(rows.exclusion, ast::Frame::Exclusion::kTies);
  const ast::Frame groups = *frame_of("GROUPS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING");
  EXPECT_EQ(groups.unit, ast::Frame::Unit::kGroups);
  EXPECT_EQ(groups.start.kind, kCurrentRow);
  EXPECT_EQ(groups.end.kind, kUnboundedFollowing);
  EXPECT_EQ(frame_of("RANGE UNBOUNDED PRECEDING")->start.kind, kUnboundedPreceding);
  EXPECT_EQ(frame_of("RANGE UNBOUNDED PRECEDING")->end.kind, kCurrentRow);
}

TEST(Tree, SelectClauses) {
  EXPECT_TRUE(parsed_core("SELECT DISTINCT a").distinct);
  EXPECT_TRUE(parsed_core("SELECT DISTINCT a").distinct_on.empty());
  EXPECT_EQ(parsed_core("SELECT GROUP BY (a, b), ROW(c, d)").group_by.size(), 3);
  const auto locking = parsed<ast::Select>("SELECT FOR NO KEY UPDATE OF t SKIP LOCKED").locking;
  EXPECT_EQ(locking.at(0).mode, RowLockMode::kNoKeyUpdate);
  EXPECT_EQ(locking.at(0).wait, ast::LockingClause::Wait::kSkipLocked);
  EXPECT_EQ(parsed<ast::CreateTableAs>("SELECT 1 INTO t UNION SELECT 2").name.name, "t");
}

TEST(Tree, RegroupsAssignmentsToSeveralColumns) {
  const auto assignments =
      parsed<ast::Update>("UPDATE t SET (a, b) = (1, 2), c = 3, (d) = (SELECT 4)").assignments;
  ASSERT_EQ(assignments.size(), 3);
  EXPECT_EQ(assignments[0].columns.at(1).name, "b");
  EXPECT_TRUE(assignments[0].value->as<ast::Row>());
  EXPECT_FALSE(assignments[1].parenthesized);
  EXPECT_TRUE(assignments[2].parenthesized);
}

TEST(Tree, FoldsClausesIntoTheirColumn) {
  const auto table = parsed<ast::CreateTable>(
      "CREATE UNLOGGED TABLE t (a char(3) NOT NULL DEFAULT 'x' UNIQUE "
      "REFERENCES u (b) ON DELETE CASCADE INITIALLY DEFERRED, LIKE u INCLUDING DEFAULTS)");
  EXPECT_EQ(table.persistence, ast::Persistence::kUnlogged);
  const auto& column = std::get<ast::ColumnDefinition>(table.elements.at(0));
  EXPECT_EQ(column.type.name.name, "bpchar");
  EXPECT_TRUE(column.not_null);
  EXPECT_EQ(literal_text(column.default_value), "x");
  ASSERT_EQ(column.constraints.size(), 2);
  EXPECT_THAT(std::get<ast::KeyConstraint>(column.constraints[0].node).columns, ElementsAre("a"));
  EXPECT_FALSE(column.constraints[0].deferrable);
  EXPECT_TRUE(column.constraints[1].deferrable && column.constraints[1].initially_deferred);
  EXPECT_EQ(std::get<ast::ForeignKeyConstraint>(column.constraints[1].node).on_delete,
            ast::ForeignKeyConstraint::Action::kCascade);
  const auto& like = std::get<ast::LikeTable>(table.elements.at(1));
  EXPECT_TRUE(like.defaults);
  EXPECT_FALSE(like.constraints || like.generated || like.indexes);
}

TEST(Tree, RefusesContradictoryColumnClauses) {
  for (const std::string clauses : {"NULL NOT NULL", "DEFAULT 1 DEFAULT 2", "NOT NULL DEFERRABLE",
                                    "UNIQUE NOT DEFERRABLE INITIALLY DEFERRED"}) {
    const std::string text = "CREATE TABLE t (a int " + clauses + ")";
    EXPECT_EQ(sql_state_of([&] { parsed<ast::CreateTable>(text); }), "42601") << clauses;
  }
}

TEST(Tree, NamesObjects) {
  const auto column = parsed<ast::Comment>("COMMENT ON COLUMN s.t.c IS NULL").object;
  EXPECT_EQ(column.name.schema + column.name.name + column.member, "stc");
  EXPECT_EQ(parsed<ast::Comment>("COMMENT ON CONSTRAINT k ON t IS ''").object.member, "k");
  EXPECT_EQ(parsed<ast::Rename>("ALTER SCHEMA a RENAME TO b").object.name.name, "a");
  EXPECT_EQ(parsed<ast::Rename>("ALTER TABLE t RENAME a TO b").object.member, "a");
  EXPECT_EQ(parsed<ast::Drop>("DROP SCHEMA a").names.at(0).name, "a");
  EXPECT_EQ(parsed<ast::Drop>("DROP INDEX s.i").names.at(0).schema, "s");
}

TEST(Tree, Options) {
  const auto options =
      parsed<ast::Copy>("COPY t FROM STDIN (FREEZE ON, HEADER, NULL '', FORCE_NULL (a, b))")
          .options;
  EXPECT_TRUE(options.at(0).as_bool());
  EXPECT_TRUE(options.at(1).as_bool());
  EXPECT_EQ(options.at(2).value, "");
  EXPECT_THAT(options.at(3).list, ElementsAre("a", "b"));
  EXPECT_FALSE(parsed<ast::CreateTable>("CREATE TABLE t () WITH (x = off)").options[0].as_bool());
}

TEST(Tree, SessionControl) {
  const auto modes =
      parsed<ast::TransactionControl>("BEGIN ISOLATION LEVEL REPEATABLE READ, READ WRITE").modes;
  EXPECT_EQ(modes.isolation, ast::TransactionModes::Level::kRepeatableRead);
  EXPECT_EQ(modes.read_only, false);
  EXPECT_EQ(parsed<ast::SetTransaction>("SET TRANSACTION READ ONLY").modes.read_only, true);
  EXPECT_EQ(parsed<ast::Lock>("LOCK t").mode, LockMode::kAccessExclusive);
  EXPECT_EQ(parsed<ast::Lock>("LOCK t IN SHARE MODE").mode, LockMode::kShare);
  EXPECT_FALSE(parsed<ast::Fetch>("FETCH ALL c").count);
  EXPECT_EQ(parsed<ast::Fetch>("FETCH 0 c").count, 0);
  const auto cursor = parsed<ast::DeclareCursor>("DECLARE c NO SCROLL CURSOR WITH HOLD FOR SELECT");
  EXPECT_EQ(cursor.scroll, false);
  EXPECT_TRUE(cursor.with_hold);
}

}  // namespace
}  // namespace sw::test
