#include "statement/mutator.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <span>
#include <vector>

#include <fmt/format.h>

#include "statement/dice.h"
#include "statement/phrases.h"
#include "statement/sql_text.h"
#include "types/utf8.h"

namespace sw::test {
namespace {

// In these, {0} is what is wrapped, {1} another operand, {2} a type, {3} an operator, {4} a table
// of the script, {5} a new name and {6} any other name of the script.

constexpr std::string_view kOperandWrappers[] = {
    "({0})::{2}",
    "({0})::text::{2}",
    "({0} {3} {1})",
    "({0} {3} {0})",
    "({0} {3} ANY (ARRAY[{0}, NULL]))",
    "({0} IN ({1}, {0}))",
    "({0} NOT IN (SELECT {0}))",
    "({0} BETWEEN SYMMETRIC {0} AND {1})",
    "({0} IS DISTINCT FROM {1})",
    "({0} IS NULL)",
    "(({0}, {1}) < ({0}, {1}))",
    "(({0}, {1}) = (SELECT {0}, {1}))",
    "(SELECT {0})",
    "(SELECT {0} FROM {4} LIMIT 1)",
    "(SELECT {0} UNION SELECT {0})",
    "(SELECT {5} FROM (SELECT {0}, {1}) {5})",
    "(WITH {5} AS MATERIALIZED (SELECT {0}) TABLE {5})",
    "EXISTS (SELECT FROM {4} WHERE {0} = {1})",
    "ARRAY(SELECT {0})",
    "ARRAY[{0}, {0}]",
    "ROW({0}, {1})",
    "(ROW({0})).f1",
    "({0}).*",
    "({0})[{1}]",
    "({0})[{1}:]",
    "({0} COLLATE \"C\")",
    "({0} AT TIME ZONE {1})",
    "CASE {0} WHEN {0} THEN {0} ELSE {1} END",
    "CASE WHEN random() < 2 THEN {0} END",
    "coalesce({0}, {1})",
    "nullif({0}, {1})",
    "greatest({0}, {0})",
    "to_jsonb({0})",
    "unnest(ARRAY[{0}, {0}])",
    "generate_series({0}, {1})",
    "grouping({0})",
    "max({0})",
    "(SELECT max({0}))",
    "array_agg(DISTINCT {0} ORDER BY {0}) FILTER (WHERE {1} IS NOT NULL)",
    "mode() WITHIN GROUP (ORDER BY {0})",
    "lag({0}, {1}) OVER (PARTITION BY {0})",
    "first_value({0}) OVER (ORDER BY {0} RANGE BETWEEN {1} PRECEDING AND {1} FOLLOWING)",
    "{0}, {1}",
    "DEFAULT",
    "{6}",
    "{4}.ctid",
};

constexpr std::string_view kQueryWrappers[] = {
    "({0}) UNION ({0})",
    "({0}) INTERSECT ALL ({0}) ORDER BY 1",
    "SELECT DISTINCT * FROM ({0}) {5} ORDER BY 1 DESC LIMIT 2",
    "SELECT {5}, to_json({5}) FROM ({0}) {5} ORDER BY 1",
    "SELECT * FROM ({0}) {5} (c) WHERE c = c OR c IS NULL FOR UPDATE",
    "SELECT c, count(*) FROM ({0}) {5} (c) GROUP BY CUBE (c, {5})",
    "SELECT min(c) OVER (ORDER BY c GROUPS 1 PRECEDING) FROM ({0}) {5} (c)",
    "SELECT * FROM ({0}) a (c) FULL JOIN ({0}) b (c) USING (c)",
    "SELECT {5}.* FROM {4} LEFT JOIN LATERAL ({0}) {5} ON {1} IS NULL",
    "SELECT * FROM {4} WHERE EXISTS ({0})",
    "WITH {5} AS ({0}) SELECT * FROM {5} a NATURAL JOIN {5} b",
    "WITH RECURSIVE {5} AS (({0}) UNION TABLE {5}) TABLE {5}",
};

constexpr std::string_view kStatementWrappers[] = {
    "EXPLAIN (VERBOSE) {0}",
    "EXPLAIN (ANALYZE, VERBOSE, FORMAT JSON) {0}",
    "PREPARE {5} AS {0}; EXECUTE {5}; EXECUTE {5} ({1})",
    "{0}; {0}; {0}",
    "BEGIN; SAVEPOINT s; {0}; ROLLBACK TO s; {0}; COMMIT",
    "BEGIN; {0}; ROLLBACK",
    "WITH {5} AS ({0} RETURNING *) TABLE {5}",
    "SET enable_seqscan = off; SET enable_hashjoin = off; SET enable_hashagg = off; {0}",
    "SET work_mem = 64; SET enable_nestloop = off; ANALYZE; {0}; VACUUM",
};

constexpr std::string_view kQueryUses[] = {
    "CREATE VIEW {5} AS {0}; SELECT pg_get_viewdef('{5}'); TABLE {5}",
    "CREATE TABLE {5} (c) AS {0}; CREATE INDEX ON {5} (c); ANALYZE {5}; TABLE {5}",
    "INSERT INTO {4} {0} ON CONFLICT DO NOTHING RETURNING *",
    "DECLARE {5} SCROLL CURSOR WITH HOLD FOR {0}; FETCH LAST {5}; FETCH BACKWARD ALL {5}",
    "COPY ({0}) TO STDOUT (FORMAT binary)",
};

// Operands and clauses make the most of a run, since a changed keyword seldom parses.
constexpr PartKind kTargets[] = {PartKind::kOperand,      PartKind::kOperand, PartKind::kOperand,
                                 PartKind::kOperand,      PartKind::kOperand, PartKind::kClause,
                                 PartKind::kClause,       PartKind::kQuery,   PartKind::kNumber,
                                 PartKind::kNumber,       PartKind::kString,  PartKind::kString,
                                 PartKind::kTypeName,     PartKind::kName,    PartKind::kOperator,
                                 PartKind::kFunctionName, PartKind::kKeyword, PartKind::kTableName};

// Making the database costs as much as dozens of statements, so one run tries many mutants.
constexpr std::size_t kMutatedPerScript = 15;
constexpr std::size_t kNewStatementsPerScript = 30;

using PartsByKind = std::map<PartKind, std::vector<std::string_view>>;

PartsByKind index_parts(std::span<const std::string> statements) {
  PartsByKind parts;
  for (const std::string& statement : statements) {
    for (const SqlPart& part : parts_of(statement)) parts[part.kind].push_back(part.text);
  }
  return parts;
}

// Requires: `part` points into `text`.
std::string with_replaced(std::string_view text, std::string_view part,
                          std::string_view replacement) {
  return std::string(text).replace(part.begin() - text.begin(), part.size(), replacement);
}

class ScriptMutator {
 public:
  ScriptMutator(std::string_view script, std::string_view donor, const Vocabulary& vocabulary,
                unsigned seed)
      : vocabulary_(vocabulary),
        dice_(seed),
        statements_(split_script(script)),
        donor_statements_(split_script(donor)),
        parts_(index_parts(statements_)),
        donor_parts_(index_parts(donor_statements_)) {}

  std::string mutate() {
    std::vector<std::string> result;
    for (const std::string& statement : statements_) {
      // There is little to learn from mutants of COMMIT and its like.
      const bool is_rich = is_query(statement) || statement.size() > 40;
      const bool is_chosen =
          dice_.below(statements_.size()) < kMutatedPerScript && (is_rich || dice_.one_in(5));
      for (int count = is_rich ? 2 : 1; is_chosen && count > 0; --count) {
        result.push_back(mutant_of(statement));
      }
      // Later statements need what a definition or a write makes, and a mutant may well fail.
      const bool is_dropped = is_query(statement) ? is_chosen || dice_.one_in(2) : dice_.one_in(30);
      if (!is_dropped) result.push_back(statement);
      if (dice_.one_in(statements_.size())) result.push_back(new_statement());
    }
    for (std::size_t i = 0; i < kNewStatementsPerScript; ++i) result.push_back(new_statement());
    return fmt::format("{};\n", fmt::join(result, ";\n"));
  }

 private:
  std::string new_statement() {
    if (dice_.one_in(2)) return "SELECT " + call_on_phrases(dice_);
    if (donor_statements_.empty() || !dice_.one_in(4)) return "SELECT " + vocabulary_.call(dice_);
    return with_our_names(dice_.pick(donor_statements_));
  }

  std::string mutant_of(std::string statement) {
    do {
      statement = with_part_changed(statement);
    } while (dice_.one_in(4));
    // Each rule of the grammar must cope with the end of the text.
    if (dice_.one_in(40)) return cut_short(statement);
    if (!dice_.one_in(5)) return statement;
    const bool is_used = is_query(statement) && dice_.one_in(2);
    return wrap(is_used ? dice_.pick(kQueryUses) : dice_.pick(kStatementWrappers), statement);
  }

  std::string cut_short(const std::string& statement) {
    const std::vector<SqlPart> parts = parts_of(statement);
    return parts.empty() ? statement : std::string(statement.data(), dice_.pick(parts).text.data());
  }

  std::string with_part_changed(const std::string& statement) {
    const PartsByKind parts = index_parts({&statement, 1});
    for (int attempt = 0; attempt < 4; ++attempt) {
      const auto found = parts.find(dice_.pick(kTargets));
      if (found == parts.end()) continue;
      const std::string_view part = dice_.pick(found->second);
      return with_replaced(statement, part, replacement_for(found->first, part));
    }
    return statement;
  }

  std::string replacement_for(PartKind kind, std::string_view part) {
    if (kind != PartKind::kClause && dice_.one_in(4)) return graft(kind);
    switch (kind) {
      case PartKind::kOperand:
        return changed_operand(part);
      case PartKind::kClause:
        return changed_clause(part);
      case PartKind::kQuery:
        return wrap(dice_.pick(kQueryWrappers), part);
      case PartKind::kNumber:
        return Vocabulary::number(dice_);
      case PartKind::kString:
        return dice_.one_in(3) ? Vocabulary::string(dice_) : changed_string(part);
      case PartKind::kTypeName:
        return vocabulary_.type_name(dice_);
      case PartKind::kFunctionName:
        return vocabulary_.function_name(dice_);
      case PartKind::kOperator:
        return vocabulary_.operator_name(dice_);
      default:
        return graft(kind);
    }
  }

  std::string changed_operand(std::string_view operand) {
    if (dice_.one_in(12)) return "$1";
    if (dice_.one_in(6)) return Vocabulary::typed_value(dice_);
    if (dice_.one_in(5)) return vocabulary_.call(dice_, operand);
    return wrap(dice_.pick(kOperandWrappers), operand);
  }

  // A clause parses in the place of one of its own sort, and perhaps after one of another.
  std::string changed_clause(std::string_view clause) {
    if (dice_.one_in(6)) return "";
    const std::string_view keyword = clause.substr(0, clause.find(' '));
    std::string other;
    for (int attempt = 0; attempt < 4; ++attempt) {
      other = graft(PartKind::kClause);
      if (other.starts_with(keyword)) return other;
    }
    const bool may_follow = !other.starts_with("SELECT") && !other.starts_with("FROM");
    return may_follow ? fmt::format("{} {}", clause, other) : std::string(clause);
  }

  // Replaces a few of its characters: with none, with many copies, with a number, or from another.
  std::string changed_string(std::string_view literal) {
    const std::string_view piece = piece_of(literal);
    const std::string other =
        dice_.one_in(2) ? graft(PartKind::kString) : Vocabulary::string(dice_);
    std::string replacement;
    if (dice_.one_in(3)) {
      replacement = piece_of(other);
    } else if (dice_.one_in(2)) {
      replacement = Vocabulary::number(dice_);
    } else {
      for (int count = dice_.pick(std::array{0, 0, 2, 20, 300}); count > 0; --count) {
        replacement += piece;
      }
    }
    return with_replaced(literal, piece, replacement);
  }

  // Whole characters, from between the quotes.
  std::string_view piece_of(std::string_view literal) {
    if (literal.size() < 2) return literal;
    std::string_view rest = literal.substr(1, literal.size() - 2);
    rest.remove_prefix(utf8_clip(rest, dice_.below(rest.size() + 1)).size());
    return utf8_clip(rest, dice_.below(6));
  }

  std::string wrap(std::string_view wrapper, std::string_view inner) {
    const std::string operand = dice_.one_in(2)   ? graft(PartKind::kOperand)
                                : dice_.one_in(2) ? Vocabulary::number(dice_)
                                                  : Vocabulary::typed_value(dice_);
    const std::string type = vocabulary_.type_name(dice_);
    const std::string symbol = vocabulary_.operator_name(dice_);
    const std::string_view table = pick_part(parts_, PartKind::kTableName);
    const std::string_view name = pick_part(parts_, PartKind::kName);
    const std::string new_name = fmt::format("n{}", dice_.below(1000));
    return fmt::format(fmt::runtime(wrapper), inner, operand, type, symbol, table, new_name, name);
  }

  std::string graft(PartKind kind) {
    return with_our_names(pick_part(dice_.one_in(3) ? parts_ : donor_parts_, kind));
  }

  std::string_view pick_part(const PartsByKind& parts, PartKind kind) {
    const auto found = parts.find(kind);
    return found == parts.end() ? "NULL" : dice_.pick(found->second);
  }

  // The donor's tables and columns do not exist here, so each becomes some name of this script.
  std::string with_our_names(std::string_view text) {
    std::string result;
    for (const SqlPart& part : parts_of(text)) {
      if (part.kind != PartKind::kName && part.kind != PartKind::kTableName) continue;
      const auto ours = parts_.find(part.kind);
      if (ours == parts_.end() || part.text.starts_with("pg_") ||
          std::ranges::count(ours->second, part.text) > 0) {
        continue;
      }
      result.append(text.begin(), part.text.begin());
      result += renames_.try_emplace(part.text, dice_.pick(ours->second)).first->second;
      text = {part.text.end(), text.end()};
    }
    return result.append(text);
  }

  const Vocabulary& vocabulary_;
  MutationDice dice_;
  const std::vector<std::string> statements_;
  const std::vector<std::string> donor_statements_;
  // These point into the statements.
  const PartsByKind parts_;
  const PartsByKind donor_parts_;
  std::map<std::string_view, std::string_view> renames_;
};

}  // namespace

std::string mutate_script(std::string_view script, std::string_view donor,
                          const Vocabulary& vocabulary, unsigned seed) {
  return ScriptMutator(script, donor, vocabulary, seed).mutate();
}

}  // namespace sw::test
