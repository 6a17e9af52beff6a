#include "expr/deparse.h"

#include <span>

#include "base/stack_depth.h"
#include "expr/spelling.h"
#include "expr/user_function.h"
#include "types/builtin_types.h"
#include "types/composite_type.h"
#include "types/conversion.h"
#include "types/extensions/extension.h"
#include "types/quoting.h"

namespace sw {
namespace {

bool is_cast_expr(const Expr& expr, bool is_explicit) {
  using enum CallNode::Syntax;
  if (const auto* cast = expr.as<CastNode>()) return cast->is_explicit == is_explicit;
  const auto* call = expr.as<CallNode>();
  return call != nullptr && call->syntax == (is_explicit ? kExplicitCast : kImplicitCast);
}

const Expr& without_implicit_casts(const Expr& expr) {
  check_stack_depth();
  return is_cast_expr(expr, false) ? without_implicit_casts(*expr.args[0]) : expr;
}

std::string name_of_field(const Expr& row, std::uint32_t index) {
  if (is_composite(*row.type.type)) {
    for (const CompositeAttribute& each : as_composite(*row.type.type).version().attributes) {
      if (each.number == index) return each.name;
    }
  }
  const auto* constructor = row.as<RowNode>();
  const bool is_named = constructor != nullptr && index < constructor->names.size();
  return is_named ? constructor->names[index] : fmt::format("f{}", index + 1);
}

class Deparser {
 public:
  explicit Deparser(const DeparseOptions& options) : options_(options) {}

  std::string text(const Expr& expr, Precedence needed = Precedence::kQuantified) const {
    return spelling_of(expr).within(needed, options_.pretty);
  }

 private:
  Spelling spelling_of(const Expr& expr) const {
    check_stack_depth();
    return std::visit([&](const auto& node) { return spell(node, expr); }, expr.node);
  }

  std::string join(std::span<const ExprPtr> args, std::string_view separator = ", ",
                   Precedence needed = Precedence::kQuantified) const {
    std::string joined;
    for (const ExprPtr& arg : args) {
      if (&arg != args.data()) joined += separator;
      joined += text(*arg, needed);
    }
    return joined;
  }

  Spelling call_form(std::string_view name, const Expr& expr) const {
    return {fmt::format("{}({})", name, join(expr.args))};
  }

  Spelling test_form(const Expr& expr, bool negated, std::string_view what) const {
    return {fmt::format("{} IS {}{}", text(*expr.args[0], Precedence::kSum), negated ? "NOT " : "",
                        what),
            Precedence::kTest};
  }

  Spelling cast_form(const Expr& expr) const {
    const Expr* source = expr.args[0].get();
    // A conversion and the modifier that follows it were written as one cast.
    const bool only_modifies = source->type.type == expr.type.type && source->type.modifier < 0 &&
                               expr.type.domain == nullptr;
    if (only_modifies && source->as<ConstantNode>()) {
      const std::string constant = text(*source);
      return {
          fmt::format("{}::{}", constant.substr(0, constant.rfind("::")), display_name(expr.type))};
    }
    const auto* call = source->as<CallNode>();
    if (only_modifies && is_cast_expr(expr, true) && call != nullptr &&
        call->function->support.is_keyword) {
      return {fmt::format("{}({})", text(*source), expr.type.modifier)};
    }
    if (only_modifies && (is_cast_expr(*source, true) || is_cast_expr(*source, false))) {
      source = source->args[0].get();
    }
    return spell_cast(spelling_of(*source), deparse_type(expr.type, options_.format),
                      options_.pretty);
  }

  Spelling operator_form(const std::string& name, const Expr& expr) const {
    const Spelling first = spelling_of(*expr.args[0]);
    if (expr.args.size() == 1) return spell_prefix(name, first, options_.pretty);
    return spell_infix(first, name, spelling_of(*expr.args[1]), options_.pretty);
  }

  Spelling spell(const ConstantNode& node, const Expr& expr) const {
    return {deparse_constant(expr.type, node.value.get(), options_.format)};
  }
  Spelling spell(const ColumnNode& node, const Expr&) const {
    return {options_.column_name(node.id)};
  }
  Spelling spell(const ParameterNode& node, const Expr& expr) const {
    if (options_.parameter_text) return {options_.parameter_text(expr)};
    return {fmt::format("${}", node.index + 1)};
  }
  Spelling spell(const SubqueryNode& node, const Expr& expr) const {
    if (options_.subquery_text) return {options_.subquery_text(expr)};
    return {fmt::format("(SubPlan {})", node.index + 1)};
  }

  Spelling spell(const CallNode& node, const Expr& expr) const {
    if (is_cast_expr(expr, true) || is_cast_expr(expr, false)) return cast_form(expr);
    const Function& function = *node.function;
    if (function.is_operator)
      return operator_form(deparse_routine(function, options_.format), expr);
    if (function.spell != nullptr) {
      std::vector<std::string> arguments;
      for (const ExprPtr& arg : expr.args) arguments.push_back(text(*arg, Precedence::kAtom));
      return {function.spell(arguments, deparse_type(expr.type, options_.format))};
    }
    if (function.support.is_keyword) {
      std::string keyword = function.name;
      for (char& c : keyword) c = to_upper(c);
      return {keyword};
    }
    if (function.kind == Function::Kind::kAggregate && expr.args.empty())
      return {function.name + "(*)"};
    const std::string name = deparse_routine(function, options_.format);
    const UserFunction* users = as_user_function(&function);
    if (users == nullptr || !users->gathers_last) return call_form(name, expr);
    const std::span<const ExprPtr> leading = std::span(expr.args).first(expr.args.size() - 1);
    return {fmt::format("{}({}{}VARIADIC {})", name, join(leading), leading.empty() ? "" : ", ",
                        text(*expr.args.back()))};
  }

  Spelling spell(const CastNode&, const Expr& expr) const {
    return expr.type.type == record_type() ? spelling_of(*expr.args[0]) : cast_form(expr);
  }

  Spelling spell(const LogicNode& node, const Expr& expr) const {
    using enum Precedence;
    if (node.op == LogicNode::Op::kNot) return {"NOT " + text(*expr.args[0], kTest), kNot};
    if (node.op == LogicNode::Op::kAnd) return {join(expr.args, " AND ", kAnd), kAnd};
    return {join(expr.args, " OR ", kOr), kOr};
  }

  Spelling spell(const NullTestNode& node, const Expr& expr) const {
    return test_form(expr, node.negated, "NULL");
  }
  Spelling spell(const BooleanTestNode& node, const Expr& expr) const {
    static constexpr std::string_view kWords[] = {"TRUE", "FALSE", "UNKNOWN"};
    return test_form(expr, node.negated, kWords[static_cast<int>(node.test)]);
  }
  Spelling spell(const DistinctNode& node, const Expr& expr) const {
    return test_form(expr, node.negated, "DISTINCT FROM " + text(*expr.args[1], Precedence::kSum));
  }

  Spelling spell(const CaseNode& node, const Expr& expr) const {
    std::string out = "CASE";
    std::size_t arm = 0;
    if (node.has_operand) out += " " + text(*expr.args[arm++]);
    for (; arm + 1 < expr.args.size(); arm += 2) {
      const Expr& condition = *expr.args[arm];
      const bool compares = node.has_operand && condition.args.size() == 2;
      out += fmt::format(" WHEN {} THEN {}", text(compares ? *condition.args[1] : condition),
                         text(*expr.args[arm + 1]));
    }
    return {fmt::format("{} ELSE {} END", out, text(*expr.args.back()))};
  }
  Spelling spell(const PlaceholderNode&, const Expr&) const { return {"VALUE"}; }

  Spelling spell(const CoalesceNode&, const Expr& expr) const {
    return call_form("COALESCE", expr);
  }
  Spelling spell(const NullIfNode&, const Expr& expr) const { return call_form("NULLIF", expr); }
  Spelling spell(const RowNode&, const Expr& expr) const {
    if (!is_composite(*expr.type.type)) return call_form("ROW", expr);
    std::vector<ExprPtr> fields;
    for (const auto& [name, type, number] : as_composite(*expr.type.type).version().attributes) {
      fields.push_back(number < expr.args.size() ? expr.args[number] : make_constant(type, {}));
    }
    return {fmt::format("ROW({})::{}", join(fields), deparse_type(expr.type, options_.format))};
  }
  Spelling spell(const MinMaxNode& node, const Expr& expr) const {
    return call_form(node.greatest ? "GREATEST" : "LEAST", expr);
  }

  Spelling spell(const QuantifiedNode& node, const Expr& expr) const {
    return {fmt::format("{} {} {} ({})", text(*expr.args[0], Precedence::kAtom),
                        deparse_routine(*node.op, options_.format), node.all ? "ALL" : "ANY",
                        text(*expr.args[1])),
            Precedence::kQuantified};
  }

  Spelling spell(const ArrayNode&, const Expr& expr) const {
    if (expr.args.empty()) return {"ARRAY[]::" + deparse_type(expr.type, options_.format)};
    return {"ARRAY[" + join(expr.args) + "]"};
  }

  Spelling spell(const SubscriptNode& node, const Expr& expr) const {
    std::string out = text(*expr.args[0]);
    if (expr.args[0]->as<ColumnNode>() == nullptr) out = "(" + out + ")";
    const std::size_t width = node.is_slice ? 2 : 1;
    for (std::size_t i = 1; i < expr.args.size(); i += width) {
      out += "[" + join(std::span(expr.args).subspan(i, width), ":") + "]";
    }
    return {out};
  }

  Spelling spell(const FieldNode& node, const Expr& expr) const {
    const Expr& row = *expr.args[0];
    const bool is_bare = row.as<FieldNode>() != nullptr || row.as<SubscriptNode>() != nullptr;
    return {fmt::format("{}.{}", is_bare ? text(row) : "(" + text(row) + ")",
                        quote_identifier(name_of_field(row, node.index)))};
  }

  Spelling spell(const RowOrderNode& node, const Expr& expr) const {
    std::vector<ExprPtr> sides[2];
    for (std::size_t i = 0; i < expr.args.size(); ++i) sides[i % 2].push_back(expr.args[i]);
    return {fmt::format("ROW({}) {} ROW({})", join(sides[0]),
                        deparse_routine(*node.operators.back(), options_.format), join(sides[1])),
            Precedence::kOperator};
  }

  const DeparseOptions& options_;
};

}  // namespace

std::string deparse(const Expr& expr, const DeparseOptions& options) {
  return Deparser(options).text(without_implicit_casts(expr));
}

std::string deparse_type(ColumnType type, const FormatContext& format) {
  type = as_declared(type);
  // The name of a user's type may need its schema.
  const Oid oid = type.type->oid();
  if (format.names != nullptr && (oid >= kFirstUserOid || extension_of(oid) != nullptr)) {
    std::string name = format.names->object_name(type_oid::kRegtype, oid);
    if (!name.empty()) return name;
  }
  // Plain "character" would be read back as character(1).
  if (type.modifier < 0 && type.type == bpchar_type()) return "bpchar";
  if (type.modifier < 0 && type.type == bpchar_type()->array_type()) return "bpchar[]";
  // And plain "bit" as bit(1).
  const Type* bit = find_builtin_type(type_oid::kBit);
  if (type.modifier < 0 && type.type == bit) return R"("bit")";
  if (type.modifier < 0 && type.type == bit->array_type()) return R"("bit"[])";
  return display_name(type);
}

std::string deparse_routine(const Function& routine, const FormatContext& format) {
  std::string name;
  if (routine.schema != kSystemSchemaOid && format.names != nullptr) {
    const Oid reg_type = routine.is_operator ? type_oid::kRegoper : type_oid::kRegproc;
    name = format.names->object_name(reg_type, routine.oid);
  }
  if (!routine.is_operator) return name.empty() ? quote_identifier(routine.name) : name;
  return name.empty() || name == routine.name ? routine.name : fmt::format("OPERATOR({})", name);
}

std::string deparse_constant(ColumnType type, Value value, const FormatContext& format) {
  const std::string label = type.type == unknown_type() ? "" : "::" + deparse_type(type, format);
  if (value.is_null()) return "NULL" + label;
  if (type.type == bool_type()) return value.is_true() ? "true" : "false";

  std::string text = to_text(*type.type, value, format);
  const bool is_decimal = type.type == numeric_type() && text.find('.') != std::string::npos;
  if ((type.type == int4_type() || is_decimal) && is_digit(text[0])) {
    return type.modifier < 0 ? text : text + label;
  }
  std::string quoted = "'";
  for (const char c : text) quoted.append(c == '\'' ? 2 : 1, c);
  return quoted + "'" + label;
}

}  // namespace sw
