// Converts INSERT, UPDATE, DELETE and MERGE.
#include "parser/convert/convert.h"

namespace sw::convert {
namespace {

ast::ColumnTarget column_target(const RawNode& node) {
  return {.name = node["name"].string(),
          .steps = each(node["indirection"], indirection_step),
          .offset = node.offset()};
}

// The grammar spells `(a, b) = source` as one entry a column, each with a copy of the source.
std::vector<ast::Assignment> assignments(const RawNode& list) {
  std::vector<ast::Assignment> result;
  for (const RawNode& item : list.items()) {
    const RawNode& value = item["val"];
    if (value.type() != "MultiAssignRef") {
      result.push_back({.value = expr(value)});
    } else if (value["colno"].number() == 1) {
      value.skip("ncolumns");
      result.push_back({.parenthesized = true, .value = expr(value["source"])});
    } else {
      item.skip("val");
    }
    result.back().columns.push_back(column_target(item));
  }
  return result;
}

ast::Overriding overriding(const RawNode& node) {
  return node["override"].choose<ast::Overriding>({
      {"OVERRIDING_NOT_SET", ast::Overriding::kNone},
      {"OVERRIDING_USER_VALUE", ast::Overriding::kUserValue},
      {"OVERRIDING_SYSTEM_VALUE", ast::Overriding::kSystemValue},
  });
}

std::optional<ast::OnConflict> on_conflict(const RawNode& node) {
  using enum ast::OnConflict::Action;
  if (!node) return std::nullopt;
  const RawNode& arbiter = node["infer"];
  return ast::OnConflict{
      .action = node["action"].text() == "ONCONFLICT_UPDATE" ? kUpdate : kNothing,
      .keys = each(arbiter["indexElems"], index_element),
      .index_predicate = expr(arbiter["whereClause"]),
      .constraint = arbiter["conname"].string(),
      .assignments = assignments(node["targetList"]),
      .where = expr(node["whereClause"]),
      .offset = node.offset()};
}

ast::MergeClause merge_clause(const RawNode& node) {
  using enum ast::MergeClause::Action;
  ast::MergeClause result{.matched = node["matched"].flag(),
                          .condition = expr(node["condition"]),
                          .action = node["commandType"].choose<ast::MergeClause::Action>({
                              {"CMD_NOTHING", kNothing},
                              {"CMD_INSERT", kInsert},
                              {"CMD_UPDATE", kUpdate},
                              {"CMD_DELETE", kDelete},
                          }),
                          .values = exprs(node["values"]),
                          .overriding = overriding(node)};
  if (result.action == kInsert) {
    result.columns = each(node["targetList"], column_target);
  } else {
    result.assignments = assignments(node["targetList"]);
  }
  return result;
}

}  // namespace

ast::Insert insert(const RawNode& node) {
  return {.with = with_clause(node["withClause"]),
          .table = table_ref(node["relation"]),
          .columns = each(node["cols"], column_target),
          .overriding = overriding(node),
          .source = subquery(node["selectStmt"]),
          .on_conflict = on_conflict(node["onConflictClause"]),
          .returning = each(node["returningList"], target)};
}

ast::Update update(const RawNode& node) {
  return {.with = with_clause(node["withClause"]),
          .table = table_ref(node["relation"]),
          .assignments = assignments(node["targetList"]),
          .from = each(node["fromClause"], from_item),
          .where = expr(node["whereClause"]),
          .returning = each(node["returningList"], target)};
}

ast::Delete delete_from(const RawNode& node) {
  return {.with = with_clause(node["withClause"]),
          .table = table_ref(node["relation"]),
          .from = each(node["usingClause"], from_item),
          .where = expr(node["whereClause"]),
          .returning = each(node["returningList"], target)};
}

ast::Merge merge(const RawNode& node) {
  return {.with = with_clause(node["withClause"]),
          .table = table_ref(node["relation"]),
          .source = from_item(node["sourceRelation"]),
          .on = expr(node["joinCondition"]),
          .clauses = each(node["mergeWhenClauses"], merge_clause)};
}

}  // namespace sw::convert
