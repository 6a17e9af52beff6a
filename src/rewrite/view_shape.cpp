#include "rewrite/view_shape.h"

#include "binder/view/outline_names.h"
#include "rewrite/view_expansion.h"

namespace sw {
namespace {

ViewWriting::Obstacle obstacle_in(const ast::Select& outline, const Query& bound) {
  using enum ViewWriting::Obstacle;
  const auto* core = std::get_if<ast::SelectCore>(&outline.body);
  if (core != nullptr && core->distinct) return kDistinct;
  if (core != nullptr && !core->group_by.empty()) return kGroupBy;
  if (core != nullptr && core->having != nullptr) return kHaving;
  if (std::holds_alternative<ast::SetOperation>(outline.body)) return kSetOperation;
  if (!outline.with.tables.empty()) return kWith;
  if (outline.limit != nullptr || outline.offset != nullptr) return kLimit;
  if (bound.is_grouped) return kAggregate;
  if (!bound.windows.empty()) return kWindow;
  if (!bound.expansions.empty()) return kSetFunction;
  if (core == nullptr || core->from.size() != 1 ||
      !std::holds_alternative<ast::TableRef>(core->from.front()->node)) {
    return kSource;
  }
  const auto* table = bound.from->as<TableSource>();
  return table == nullptr || table->relation->shown_kind() == ObjectKind::kTable ? kNone : kSource;
}

ViewWriting::Output origin_of_output(const ast::Expr& expr) {
  using enum ViewWriting::Origin;
  const auto* reference = expr.as<ast::ColumnRef>();
  if (reference == nullptr) return {kExpression};
  if (reference->names.size() == 1) return {kWholeRow};
  const std::optional<std::size_t> number = outline_position(reference->names.back());
  if (!number) return {kSystemColumn};
  return {kColumn, static_cast<ColumnNo>(*number)};
}

}  // namespace

ViewWriting find_view_writing(const ViewQuery& stored, const Query& bound) {
  const ast::StatementPtr parsed = parse_view_query(stored.outline);
  const ast::Select& outline = *parsed->as<ast::Select>();
  ViewWriting writing{.obstacle = obstacle_in(outline, bound)};
  if (writing.obstacle != ViewWriting::Obstacle::kNone) return writing;

  const auto& core = std::get<ast::SelectCore>(outline.body);
  const auto& source = std::get<ast::TableRef>(core.from.front()->node);
  writing.source = stored.ranges[outline_position(source.name.name).value()].relation;
  for (const ast::Target& target : core.targets) {
    writing.outputs.push_back(origin_of_output(*target.expr));
  }
  return writing;
}

}  // namespace sw
