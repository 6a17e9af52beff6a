// The places where an expression can stand, and what each allows in it.
#pragma once

#include <string_view>

namespace sw {

struct Clause {
  // Completes "aggregate functions are not allowed in ...".
  std::string_view name;
  // Completes "argument of ... must be type boolean".
  std::string_view keyword;
  // Completes "cannot use subquery in ..."; empty where subqueries are allowed.
  std::string_view subquery_refusal;
  bool allows_aggregates = false;
  bool allows_windows = false;
  bool allows_sets = false;
  bool allows_columns = true;
};

namespace clause {

inline constexpr Clause kFrom{.name = "FROM clause of their own query level"};
inline constexpr Clause kFunctionInFrom{.name = "functions in FROM"};
inline constexpr Clause kJoinCondition{.name = "JOIN conditions", .keyword = "JOIN/ON"};
inline constexpr Clause kWhere{.name = "WHERE", .keyword = "WHERE"};
inline constexpr Clause kGroupBy{.name = "GROUP BY", .allows_sets = true};
inline constexpr Clause kFilter{.name = "FILTER", .keyword = "FILTER"};
inline constexpr Clause kHaving{.name = "HAVING", .keyword = "HAVING", .allows_aggregates = true};
inline constexpr Clause kWindowDefinition{.name = "window definitions", .allows_aggregates = true};
inline constexpr Clause kFrameRange{.name = "window RANGE", .keyword = "RANGE"};
inline constexpr Clause kFrameRows{.name = "window ROWS", .keyword = "ROWS"};
inline constexpr Clause kFrameGroups{.name = "window GROUPS", .keyword = "GROUPS"};
inline constexpr Clause kSelectList{
    .name = "SELECT", .allows_aggregates = true, .allows_windows = true, .allows_sets = true};
inline constexpr Clause kOrderBy{
    .name = "ORDER BY", .allows_aggregates = true, .allows_windows = true, .allows_sets = true};
inline constexpr Clause kDistinctOn{
    .name = "DISTINCT ON", .allows_aggregates = true, .allows_windows = true, .allows_sets = true};
inline constexpr Clause kLimit{.name = "LIMIT", .keyword = "LIMIT"};
inline constexpr Clause kOffset{.name = "OFFSET", .keyword = "OFFSET"};

inline constexpr Clause kValues{.name = "VALUES"};
inline constexpr Clause kInsertedRow{.name = "VALUES", .allows_sets = true};
inline constexpr Clause kUpdateSet{.name = "UPDATE"};
inline constexpr Clause kMergeWhen{.name = "MERGE WHEN conditions", .keyword = "WHEN"};
inline constexpr Clause kReturning{.name = "RETURNING"};

inline constexpr Clause kDefault{.name = "DEFAULT expressions",
                                 .subquery_refusal = "DEFAULT expression",
                                 .allows_columns = false};
inline constexpr Clause kCheck{
    .name = "check constraints", .keyword = "CHECK", .subquery_refusal = "check constraint"};
inline constexpr Clause kIndexKey{.name = "index expressions",
                                  .subquery_refusal = "index expression"};
inline constexpr Clause kIndexPredicate{
    .name = "index predicates", .keyword = "WHERE", .subquery_refusal = "index predicate"};
inline constexpr Clause kGenerated{.name = "column generation expressions",
                                   .subquery_refusal = "column generation expression"};
inline constexpr Clause kTransform{.name = "transform expressions",
                                   .subquery_refusal = "transform expression"};
inline constexpr Clause kExecuteArgument{.name = "EXECUTE parameters",
                                         .subquery_refusal = "EXECUTE parameter"};
inline constexpr Clause kParameterDefault{.name = "DEFAULT expressions",
                                          .subquery_refusal = "DEFAULT expression"};
inline constexpr Clause kCallArgument{.name = "CALL arguments",
                                      .subquery_refusal = "CALL argument"};
inline constexpr Clause kCopyWhere{.name = "COPY FROM WHERE conditions",
                                   .keyword = "WHERE",
                                   .subquery_refusal = "COPY FROM WHERE condition"};

}  // namespace clause

}  // namespace sw
