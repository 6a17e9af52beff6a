// The name that a select list gives to an expression without an alias.
#include <array>

#include "base/stack_depth.h"
#include "binder/binder.h"
#include "parser/ast/query.h"

namespace sw {
namespace {

struct DerivedName {
  std::string text = "?column?";
  // A cast or a CASE passes on a strong name from within, and replaces any other.
  bool is_strong = false;
};

DerivedName derive_name(const ast::Expr& expr);

DerivedName strong_name(std::string_view text) { return {std::string(text), true}; }

DerivedName name_or(const ast::ExprPtr& inner, std::string_view fallback) {
  if (inner != nullptr) {
    if (DerivedName name = derive_name(*inner); name.is_strong) return name;
  }
  return {std::string(fallback), false};
}

DerivedName first_output_name(const ast::Select& select) {
  check_stack_depth();
  if (const auto* operation = std::get_if<ast::SetOperation>(&select.body)) {
    return first_output_name(*operation->left);
  }
  const auto* core = std::get_if<ast::SelectCore>(&select.body);
  if (core == nullptr) return strong_name("column1");
  if (core->targets.empty()) return {};
  const ast::Target& target = core->targets.front();
  return strong_name(target.alias.empty() ? derive_name(*target.expr).text : target.alias);
}

struct NameDeriver {
  DerivedName operator()(const auto&) const { return {}; }
  DerivedName operator()(const ast::FunctionCall& call) const {
    return strong_name(call.name.name);
  }
  DerivedName operator()(const ast::Array&) const { return strong_name("array"); }
  DerivedName operator()(const ast::Grouping&) const { return strong_name("grouping"); }
  DerivedName operator()(const ast::MergeAction&) const { return strong_name("merge_action"); }
  DerivedName operator()(const ast::Row&) const { return strong_name("row"); }
  DerivedName operator()(const ast::Collate& node) const { return derive_name(*node.operand); }
  DerivedName operator()(const ast::Case& node) const { return name_or(node.otherwise, "case"); }

  DerivedName operator()(const ast::Cast& cast) const {
    return name_or(cast.operand, cast.type.name.name);
  }

  DerivedName operator()(const ast::ColumnRef& reference) const {
    return reference.names.empty() ? DerivedName() : strong_name(reference.names.back());
  }

  DerivedName operator()(const ast::Indirection& indirection) const {
    for (auto step = indirection.steps.rbegin(); step != indirection.steps.rend(); ++step) {
      const auto* field = std::get_if<ast::FieldSelection>(&*step);
      if (field != nullptr && !field->name.empty()) return strong_name(field->name);
    }
    return derive_name(*indirection.operand);
  }

  DerivedName operator()(const ast::Subquery& subquery) const {
    if (subquery.kind == ast::Subquery::Kind::kExists) return strong_name("exists");
    if (subquery.kind == ast::Subquery::Kind::kArray) return strong_name("array");
    if (subquery.kind == ast::Subquery::Kind::kScalar) return first_output_name(*subquery.query);
    return {};
  }

  DerivedName operator()(const ast::Conditional& conditional) const {
    static constexpr std::array kNames{"coalesce", "nullif", "greatest", "least"};
    return strong_name(kNames.at(static_cast<std::size_t>(conditional.kind)));
  }

  DerivedName operator()(const ast::JsonConstructor& call) const {
    static constexpr std::array kNames{"json_object",   "json_array", "json_objectagg",
                                       "json_arrayagg", "json_array", "json_serialize"};
    return strong_name(kNames.at(static_cast<std::size_t>(call.kind)));
  }

  DerivedName operator()(const ast::SessionValue& value) const {
    static constexpr std::array kNames{"current_date",    "current_time",   "current_timestamp",
                                       "localtime",       "localtimestamp", "current_role",
                                       "current_user",    "user",           "session_user",
                                       "current_catalog", "current_schema"};
    return strong_name(kNames.at(static_cast<std::size_t>(value.kind)));
  }
};

DerivedName derive_name(const ast::Expr& expr) {
  check_stack_depth();
  return std::visit(NameDeriver(), expr.node);
}

}  // namespace

std::string column_name_of(const ast::Expr& expr) { return derive_name(expr).text; }

}  // namespace sw
