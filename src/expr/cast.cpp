#include "expr/cast.h"

#include <initializer_list>
#include <map>

#include "base/stack_depth.h"
#include "expr/function_registry.h"
#include "types/builtin_types.h"
#include "types/composite.h"
#include "types/domain_type.h"
#include "types/extensions/extension.h"

namespace sw {
namespace {

using CastMethod = CastNode::Method;

struct CastRule {
  CastContext context = CastContext::kImplicit;
  // Used unless there is a function.
  CastMethod method = CastMethod::kRelabel;
  const Function* function = nullptr;
};

// A declared cast calls the function that is named after its target, if there is one.
class DeclaredCasts {
 public:
  DeclaredCasts() {
    using namespace type_oid;
    using enum CastContext;
    const Oid numbers[] = {kInt2, kInt4, kInt8, kNumeric, kFloat4, kFloat8};
    for (const Oid& from : numbers) {
      for (const Oid& to : numbers) add({from}, {to}, &from < &to ? kImplicit : kAssignment);
    }
    add({kInt4}, {kBool, kChar}, kExplicit);
    add({kBool, kChar}, {kInt4}, kExplicit);
    add({kBool}, {kText, kVarchar, kBpchar}, kAssignment);

    for (const Oid object : {kOid, kRegproc, kRegprocedure, kRegoper, kRegoperator, kRegclass,
                             kRegtype, kRegnamespace, kRegrole, kRegconfig, kRegdictionary}) {
      add({kInt2, kInt4, kInt8, kOid}, {object}, kImplicit);
      add({object}, {kOid}, kImplicit);
      add({object}, {kInt4, kInt8}, kAssignment);
    }
    add({kRegproc, kRegprocedure}, {kRegproc, kRegprocedure}, kImplicit);
    add({kRegoper, kRegoperator}, {kRegoper, kRegoperator}, kImplicit);
    add({kText, kVarchar}, {kRegclass}, kImplicit, CastMethod::kText);

    add({kText, kVarchar, kBpchar}, {kText, kVarchar, kBpchar, kName}, kImplicit);
    add({kName, kNodeTree}, {kText}, kImplicit);
    add({kName}, {kVarchar, kBpchar}, kAssignment);
    add({kChar}, {kText}, kImplicit, CastMethod::kText);
    add({kText, kVarchar, kBpchar}, {kChar}, kAssignment, CastMethod::kText);

    add({kDate, kTimestamp}, {kTimestamp, kTimestamptz}, kImplicit);
    add({kTimestamp, kTimestamptz}, {kDate, kTime, kTimestamp}, kAssignment);
    add({kTime}, {kInterval}, kImplicit);
    add({kInterval}, {kTime}, kAssignment);

    add({kTime}, {kTimetz}, kImplicit);
    add({kTimestamptz}, {kTimetz}, kAssignment);
    add({kTimetz}, {kTime}, kAssignment);

    add({kBit, kVarbit}, {kBit, kVarbit}, kImplicit);
    add({kInt4, kInt8}, {kBit}, kExplicit);
    add({kBit}, {kInt4, kInt8}, kExplicit);
    add({kInt4, kInt8, kNumeric}, {kMoney}, kAssignment);
    add({kMoney}, {kNumeric}, kAssignment);
    add({kMacaddr, kMacaddr8}, {kMacaddr, kMacaddr8}, kImplicit);
    add({kXid8}, {kXid}, kExplicit);
    for (const Type* type : builtin_types()) {
      if (type->is_multirange()) add({type->range_type()->oid()}, {type->oid()}, kExplicit);
    }

    add({kCitext}, {kText, kVarchar}, kImplicit);
    add({kCitext}, {kBpchar}, kAssignment);
    add({kText, kVarchar, kBpchar, kBool, kInet}, {kCitext}, kAssignment);
    add({text_type()->array_type()->oid()}, {kHstore}, kExplicit);
    for (const Oid json : {kJson, kJsonb}) {
      const std::string name = fmt::format("hstore_to_{}", find_builtin_type(json)->name());
      rules_[{kHstore, json}] = {
          kExplicit, {}, FunctionRegistry::builtin().candidates(name).front()};
    }

    add({kPoint}, {kBox}, kAssignment);
    add({kBox}, {kPoint}, kExplicit);

    add({kCidr}, {kInet}, kImplicit);
    add({kInet}, {kCidr, kText, kVarchar, kBpchar}, kAssignment);

    add({kJson, kJsonb}, {kJson, kJsonb}, kAssignment, CastMethod::kText);
    add({kJsonb}, {kBool, kInt2, kInt4, kInt8, kNumeric, kFloat4, kFloat8}, kExplicit);
  }

  const CastRule* find(Oid from, Oid to) const {
    const auto found = rules_.find({from, to});
    return found == rules_.end() ? nullptr : &found->second;
  }

 private:
  void add(std::initializer_list<Oid> sources, std::initializer_list<Oid> targets,
           CastContext context, CastMethod method = CastMethod::kRelabel) {
    for (const Oid from : sources) {
      const Type* const parameters[] = {find_builtin_type(from)};
      for (const Oid to : targets) {
        const std::string_view name = find_builtin_type(to)->name();
        rules_[{from, to}] = {context, method, FunctionRegistry::builtin().find(name, parameters)};
      }
    }
  }

  std::map<std::pair<Oid, Oid>, CastRule> rules_;
};

std::optional<CastRule> find_cast_rule(const Type& from, const Type& to) {
  static const DeclaredCasts declared;
  if (&from == &to) return CastRule();
  if (from.oid() == type_oid::kUnknown) return CastRule{CastContext::kImplicit, CastMethod::kText};
  if (const CastRule* rule = declared.find(from.oid(), to.oid())) return *rule;
  if (from.is_array() && to.is_array() && to.element_type()->array_type() == &to) {
    const std::optional<CastContext> context =
        find_cast(value_type_of(*from.element_type()), value_type_of(*to.element_type()));
    if (context) return CastRule{*context, CastMethod::kElements};
  }
  if (has_fields(from) && has_fields(to) && is_composite(from) != is_composite(to)) {
    return CastRule{CastContext::kImplicit, CastMethod::kFields};
  }
  if (to.category() == TypeCategory::kString) {
    return CastRule{CastContext::kAssignment, CastMethod::kText};
  }
  if (from.category() == TypeCategory::kString) {
    return CastRule{CastContext::kExplicit, CastMethod::kText};
  }
  return std::nullopt;
}

ExprPtr convert_type(const ExprPtr& expr, const Type& to, std::int32_t modifier, bool is_explicit) {
  const Type& from = *expr->type.type;
  if (&from == &to) return expr;
  const std::optional<CastRule> rule = find_cast_rule(from, to);
  if (!rule) {
    throw SqlError(SqlState::kCannotCoerce, fmt::format("cannot cast type {} to {}",
                                                        from.display_name(), to.display_name()));
  }
  if (rule->function != nullptr) {
    using enum CallNode::Syntax;
    const CallNode call{rule->function, is_explicit ? kExplicitCast : kImplicitCast};
    // An integer gives its last bits, so that function must know how many are wanted.
    return make_expr(call, {&to, to.oid() == type_oid::kBit ? modifier : -1}, {expr});
  }
  std::vector<ExprPtr> args{expr};
  if (rule->method == CastMethod::kElements) {
    const ExprPtr element = make_expr(PlaceholderNode(), {&value_type_of(*from.element_type())});
    const ColumnType wanted = column_type_of(*to.element_type());
    args.push_back(wanted.domain == nullptr
                       ? convert_type(element, *wanted.type, modifier, is_explicit)
                       : make_cast(element, wanted, is_explicit));
  }
  return make_expr(CastNode{rule->method, is_explicit}, {&to}, std::move(args));
}

}  // namespace

std::optional<CastContext> find_cast(const Type& from, const Type& to) {
  const std::optional<CastRule> rule = find_cast_rule(from, to);
  if (!rule) return std::nullopt;
  return rule->context;
}

ExprPtr make_cast(ExprPtr expr, ColumnType to, bool is_explicit) {
  if (to.domain != nullptr && expr->type != to) {
    return make_expr(CastNode{CastMethod::kDomain, is_explicit}, to,
                     {make_cast(std::move(expr), without_domain(to), is_explicit)});
  }
  expr = convert_type(expr, *to.type, to.modifier, is_explicit);
  if (expr->type == to || (to.modifier < 0 && !is_explicit)) return expr;
  const CastMethod method = to.modifier < 0 ? CastMethod::kRelabel : CastMethod::kModifier;
  return make_expr(CastNode{method, is_explicit}, to, {expr});
}

const ExprPtr& strip_relabels(const ExprPtr& expr) {
  check_stack_depth();
  const auto* cast = expr->as<CastNode>();
  const bool changes_nothing =
      cast != nullptr && cast->method == CastMethod::kRelabel &&
      expr->type.type->key_family() == expr->args[0]->type.type->key_family();
  return changes_nothing ? strip_relabels(expr->args[0]) : expr;
}

}  // namespace sw
