#include "binder/typing/literal_table.h"

#include <algorithm>
#include <utility>

#include "base/stack_depth.h"
#include "binder/expr/inspection.h"
#include "expr/function.h"
#include "parser/ast/expr.h"

namespace sw {
namespace {

// Whether it casts an integer to a type that would have read the same value from the digits.
bool is_exact_widening(const Expr& expr) {
  const auto* call = expr.as<CallNode>();
  const bool is_cast = expr.as<CastNode>() != nullptr ||
                       (call != nullptr && (call->syntax == CallNode::Syntax::kImplicitCast ||
                                            call->syntax == CallNode::Syntax::kExplicitCast));
  if (!is_cast || expr.args.size() != 1 || expr.type != ColumnType{expr.type.type}) return false;
  const Oid from = expr.args[0]->type.type->oid();
  const Oid to = expr.type.type->oid();
  return (from == type_oid::kInt4 || from == type_oid::kInt8) &&
         (to == type_oid::kInt8 || to == type_oid::kNumeric);
}

// The labels of an enum are read from the catalog, so a cached statement notices their change.
bool is_read_by_session(const Type& type) {
  const Type& scalar = type.is_array() ? *type.element_type() : type;
  return scalar.text_depends_on_session() && scalar.category() != TypeCategory::kEnum;
}

}  // namespace

ExprPtr LiteralTable::read(std::string_view text, ColumnType type, const ast::Expr* source) {
  // The fields of an interval decide how its text is read: '1' may be a day or a second.
  const bool needs_modifier = type.type->oid() == type_oid::kInterval && type.modifier >= 0;
  ExprPtr constant;
  try {
    Arena arena;
    constant = needs_modifier
                   ? make_constant(type, parse_text_as(type, text, format_, arena))
                   : make_constant({type.type}, type.type->parse_text(text, format_, arena));
  } catch (SqlError& error) {
    if (source != nullptr && !in_foreign_text_) error.at(start_of(*source));
    throw;
  }
  if (is_read_by_session(*type.type)) ++unstable_count_;
  if (observer_ && source != nullptr && !in_foreign_text_) observer_(*source, constant);

  const bool is_literal = source != nullptr && source->as<ast::Literal>() != nullptr;
  if (!is_literal || in_foreign_text_ || pins_all_ || needs_modifier) return constant;
  const auto found =
      std::ranges::lower_bound(literals_, source->offset, {}, &LiftedLiteral::offset);
  if (found != literals_.end() && found->offset == source->offset) {
    const auto literal = static_cast<std::uint32_t>(found - literals_.begin());
    origins_.emplace(constant.get(), Origin{.constant = constant, .literal = literal});
  }
  return constant;
}

bool LiteralTable::set_in_foreign_text(bool foreign) {
  return std::exchange(in_foreign_text_, foreign);
}

bool LiteralTable::set_pinning_all(bool pins) { return std::exchange(pins_all_, pins); }

void LiteralTable::inherit_pins(ColumnId column, ColumnId original) {
  if (pinning_columns_.contains(original)) pinning_columns_.insert(column);
  if (pattern_columns_.contains(original)) pattern_columns_.insert(column);
}

ExprPtr LiteralTable::lift(const ExprPtr& expr) {
  if (expr == nullptr || origins_.empty()) return expr;
  return rewrite(expr, [this](const Expr& node) { return parameter_for(node); });
}

ExprPtr LiteralTable::lift_condition(const ExprPtr& condition) {
  if (condition != nullptr && !origins_.empty()) pin_where_indexed(*condition);
  return lift(condition);
}

LiteralTable::Origin* LiteralTable::liftable_origin(const Expr& expr) {
  if (expr.as<ConstantNode>() == nullptr) return nullptr;
  const auto found = origins_.find(&expr);
  if (found == origins_.end() || pinned_.contains(found->second.literal)) return nullptr;
  return &found->second;
}

ExprPtr LiteralTable::add_parameter(std::uint32_t literal, const Type& type) {
  lifted_.push_back({.literal = literal, .type = &type});
  return make_parameter({&type}, static_cast<std::uint32_t>(lifted_.size() - 1));
}

ExprPtr LiteralTable::parameter_for(const Expr& expr) {
  if (is_exact_widening(expr)) {
    const Origin* origin = liftable_origin(*expr.args[0]);
    if (origin != nullptr && literals_[origin->literal].kind != LiteralKind::kString) {
      return add_parameter(origin->literal, *expr.type.type);
    }
  }
  Origin* origin = liftable_origin(expr);
  if (origin == nullptr) return nullptr;
  if (origin->parameter == nullptr) {
    origin->parameter = add_parameter(origin->literal, *expr.type.type);
    if (is_read_by_session(*expr.type.type)) --unstable_count_;
  }
  return origin->parameter;
}

void LiteralTable::pin_where_indexed(const Expr& condition) {
  check_stack_depth();
  if (condition.as<LogicNode>() != nullptr) {
    for (const ExprPtr& term : condition.args) pin_where_indexed(*term);
    return;
  }
  const auto* call = condition.as<CallNode>();
  const bool is_like = call != nullptr && call->function->support.strategy == SearchStrategy::kLike;
  const auto pins = [&](ColumnId id) {
    return pinning_columns_.contains(id) || (is_like && pattern_columns_.contains(id));
  };
  if (!reads_column(condition, pins)) return;
  walk(condition, [this](const Expr& node) {
    if (const Origin* origin = liftable_origin(node)) pinned_.insert(origin->literal);
  });
}

}  // namespace sw
