// Converts SELECT and the clauses that other queries share with it.
#include "parser/convert/convert.h"

namespace sw::convert {
namespace {

ast::Alias alias(const RawNode& node) {
  return {.name = node["aliasname"].string(), .columns = names(node["colnames"])};
}

ast::FunctionRef::Column function_column(const RawNode& node) {
  node.skip("is_local");
  return {.name = node["colname"].string(), .type = type_name(node["typeName"])};
}

ast::ExprPtr function_in_from(const RawNode& call_and_columns) {
  if (call_and_columns.items()[1]) throw unsupported("a column definition list inside ROWS FROM");
  return expr(call_and_columns.items()[0]);
}

ast::FunctionRef function_ref(const RawNode& node) {
  node.skip("is_rowsfrom");
  return {.calls = each(node["functions"], function_in_from),
          .alias = alias(node["alias"]),
          .column_definitions = each(node["coldeflist"], function_column),
          .lateral = node["lateral"].flag(),
          .with_ordinality = node["ordinality"].flag()};
}

ast::SubqueryRef subquery_ref(const RawNode& node) {
  return {.query = subquery(node["subquery"]),
          .alias = alias(node["alias"]),
          .lateral = node["lateral"].flag()};
}

ast::Join join(const RawNode& node) {
  using enum ast::Join::Kind;
  return {.kind = node["jointype"].choose<ast::Join::Kind>({
              {"JOIN_INNER", kInner},
              {"JOIN_LEFT", kLeft},
              {"JOIN_RIGHT", kRight},
              {"JOIN_FULL", kFull},
          }),
          .left = from_item(node["larg"]),
          .right = from_item(node["rarg"]),
          .on = expr(node["quals"]),
          .using_columns = names(node["usingClause"]),
          .natural = node["isNatural"].flag(),
          .alias = alias(node["alias"])};
}

ast::CommonTable common_table(const RawNode& node) {
  using enum ast::CommonTable::Materialize;
  return {.name = node["ctename"].string(),
          .columns = names(node["aliascolnames"]),
          .query = nested_statement(node["ctequery"]),
          .materialize = node["ctematerialized"].choose<ast::CommonTable::Materialize>({
              {"CTEMaterializeDefault", kDefault},
              {"CTEMaterializeAlways", kAlways},
              {"CTEMaterializeNever", kNever},
          }),
          .offset = node.offset()};
}

ast::LockingClause locking_clause(const RawNode& node) {
  using enum ast::LockingClause::Wait;
  return {.mode = node["strength"].choose<RowLockMode>({
              {"LCS_FORKEYSHARE", RowLockMode::kKeyShare},
              {"LCS_FORSHARE", RowLockMode::kShare},
              {"LCS_FORNOKEYUPDATE", RowLockMode::kNoKeyUpdate},
              {"LCS_FORUPDATE", RowLockMode::kUpdate},
          }),
          .wait = node["waitPolicy"].choose<ast::LockingClause::Wait>({
              {"LockWaitBlock", kWait},
              {"LockWaitSkip", kSkipLocked},
              {"LockWaitError", kNoWait},
          }),
          .tables = each(node["lockedRels"], relation_name)};
}

// PostgreSQL's bits for a window's frame. Each bit for the end is the next above the start's.
enum FrameBit : std::int64_t {
  kFrameWritten = 0x1,
  kFrameRows = 0x4,
  kFrameGroups = 0x8,
  kStartUnboundedPreceding = 0x20,
  kStartUnboundedFollowing = 0x80,
  kStartPreceding = 0x800,
  kStartFollowing = 0x2000,
  kExcludeCurrentRow = 0x8000,
  kExcludeGroup = 0x10000,
  kExcludeTies = 0x20000,
};

ast::FrameBound frame_bound(std::int64_t bits, const RawNode& distance) {
  using enum ast::FrameBound::Kind;
  if (bits & kStartUnboundedPreceding) return {kUnboundedPreceding};
  if (bits & kStartUnboundedFollowing) return {kUnboundedFollowing};
  if (bits & kStartPreceding) return {kPreceding, expr(distance)};
  if (bits & kStartFollowing) return {kFollowing, expr(distance)};
  return {kCurrentRow};
}

std::optional<ast::Frame> frame(const RawNode& node) {
  const std::int64_t bits = node["frameOptions"].number();
  if (!(bits & kFrameWritten)) return std::nullopt;
  ast::Frame result{.start = frame_bound(bits, node["startOffset"]),
                    .end = frame_bound(bits >> 1, node["endOffset"])};
  if (bits & kFrameRows) result.unit = ast::Frame::Unit::kRows;
  if (bits & kFrameGroups) result.unit = ast::Frame::Unit::kGroups;
  if (bits & kExcludeCurrentRow) result.exclusion = ast::Frame::Exclusion::kCurrentRow;
  if (bits & kExcludeGroup) result.exclusion = ast::Frame::Exclusion::kGroup;
  if (bits & kExcludeTies) result.exclusion = ast::Frame::Exclusion::kTies;
  return result;
}

// GROUP BY (a, b) means GROUP BY a, b.
void add_grouping_keys(const RawNode& list, ast::ExprList& keys) {
  for (const RawNode& key : list.items()) {
    if (key.type() == "RowExpr" && key["row_format"].text() == "COERCE_IMPLICIT_CAST") {
      add_grouping_keys(key["args"], keys);
    } else {
      keys.push_back(expr(key));
    }
  }
}

ast::SelectCore select_core(const RawNode& node) {
  ast::SelectCore result{.targets = each(node["targetList"], target),
                         .from = each(node["fromClause"], from_item),
                         .where = expr(node["whereClause"]),
                         .having = expr(node["havingClause"]),
                         .windows = each(node["windowClause"], window)};
  add_grouping_keys(node["groupClause"], result.group_by);
  result.has_distinct_sets = node["groupDistinct"].flag();
  if (const RawNode& distinct = node["distinctClause"]) {
    result.distinct = true;
    if (distinct.items().front()) result.distinct_on = exprs(distinct);
  }
  return result;
}

ast::SetOperation set_operation(const RawNode& node) {
  using enum ast::SetOperation::Kind;
  return {.kind = node["op"].choose<ast::SetOperation::Kind>({
              {"SETOP_UNION", kUnion},
              {"SETOP_INTERSECT", kIntersect},
              {"SETOP_EXCEPT", kExcept},
          }),
          .all = node["all"].flag(),
          .left = subquery(node["larg"]),
          .right = subquery(node["rarg"])};
}

}  // namespace

ast::Select select(const RawNode& node) {
  ast::Select result{.with = with_clause(node["withClause"]),
                     .order_by = each(node["sortClause"], sort_item),
                     .limit = expr(node["limitCount"]),
                     .offset = expr(node["limitOffset"]),
                     .with_ties = node["limitOption"].text() == "LIMIT_OPTION_WITH_TIES",
                     .locking = each(node["lockingClause"], locking_clause)};
  if (node["op"].text() != "SETOP_NONE") {
    result.body = set_operation(node);
  } else if (const RawNode& rows = node["valuesLists"]) {
    result.body = ast::Values{each(rows, exprs)};
  } else {
    result.body = select_core(node);
  }
  return result;
}

ast::SelectPtr subquery(const RawNode& node) {
  if (!node) return nullptr;
  return std::make_shared<const ast::Select>(select(node));
}

ast::With with_clause(const RawNode& node) {
  return {.tables = each(node["ctes"], common_table), .recursive = node["recursive"].flag()};
}

ast::Target target(const RawNode& node) {
  return {.expr = expr(node["val"]), .alias = node["name"].string(), .offset = node.offset()};
}

ast::TableRef table_ref(const RawNode& node) {
  return {.name = relation_name(node), .alias = alias(node["alias"])};
}

ast::FromItemPtr from_item(const RawNode& node) {
  auto item = std::make_shared<ast::FromItem>();
  if (node.type() == "RangeVar") {
    item->node = table_ref(node);
  } else if (node.type() == "JoinExpr") {
    item->node = join(node);
  } else if (node.type() == "RangeSubselect") {
    item->node = subquery_ref(node);
  } else if (node.type() == "RangeFunction") {
    item->node = function_ref(node);
  } else {
    throw node.refusal();
  }
  return item;
}

ast::SortItem sort_item(const RawNode& node) {
  return {.expr = expr(node["node"]),
          .direction = sort_direction(node["sortby_dir"]),
          .nulls = nulls_order(node["sortby_nulls"])};
}

ast::Window window(const RawNode& node) {
  return {.name = node["name"].string(),
          .base = node["refname"].string(),
          .partition_by = exprs(node["partitionClause"]),
          .order_by = each(node["orderClause"], sort_item),
          .frame = frame(node),
          .offset = node.offset()};
}

}  // namespace sw::convert
