#include "rewrite/named_routines.h"

#include <algorithm>

namespace sw {
namespace {

class RoutineNamer {
 public:
  using Result = std::optional<ast::Expr>;

  RoutineNamer(std::span<const Function* const> chosen, std::vector<Oid>& listed)
      : chosen_(chosen), listed_(listed) {}

  template <typename Node>
  Result operator()(const Node& /*node*/) {
    return std::nullopt;
  }
  Result operator()(const ast::Operator& op) { return renamed(op, &ast::Operator::name); }
  Result operator()(const ast::Subquery& query) { return renamed(query, &ast::Subquery::op); }
  Result operator()(const ast::FunctionCall& call) {
    return renamed(call, &ast::FunctionCall::name);
  }
  Result operator()(const ast::ArrayComparison& comparison) {
    return renamed(comparison, &ast::ArrayComparison::op);
  }

  Result operator()(const ast::InList& list) {
    if (list.operand->as<ast::Row>() != nullptr) return std::nullopt;
    return (*this)(ast::ArrayComparison{.op = {.name = list.negated ? "<>" : "="},
                                        .all = list.negated,
                                        .left = list.operand,
                                        .array = share(ast::Array{list.items})});
  }

  Result operator()(const ast::Between& between) {
    using enum ast::Logical::Kind;
    const bool is_outside = between.negated;
    const auto compare = [&](const char* op, const ast::ExprPtr& bound) {
      return share(ast::Operator{name_of({.name = op}), between.operand, bound});
    };
    const auto test = [&](const ast::ExprPtr& low, const ast::ExprPtr& high) {
      if (is_outside) return ast::Logical{kOr, {compare("<", low), compare(">", high)}};
      return ast::Logical{kAnd, {compare(">=", low), compare("<=", high)}};
    };
    const ast::Logical forward = test(between.low, between.high);
    if (!between.symmetric) return ast::Expr{forward};
    return ast::Expr{ast::Logical{is_outside ? kAnd : kOr,
                                  {share(forward), share(test(between.high, between.low))}}};
  }

 private:
  template <typename Node>
  static ast::ExprPtr share(Node node) {
    return std::make_shared<const ast::Expr>(ast::Expr{std::move(node)});
  }

  bool has_one(const std::string& name) const {
    return std::ranges::count(chosen_, name, &Function::name) == 1;
  }

  ast::QualifiedName name_of(const ast::QualifiedName& written) {
    if (!has_one(written.name)) return written;
    return place_in_outline(**std::ranges::find(chosen_, written.name, &Function::name), listed_);
  }

  template <typename Node>
  Result renamed(Node node, ast::QualifiedName Node::* name) {
    if (!has_one((node.*name).name)) return std::nullopt;
    node.*name = name_of(node.*name);
    return ast::Expr{std::move(node)};
  }

  std::span<const Function* const> chosen_;
  std::vector<Oid>& listed_;
};

}  // namespace

ast::QualifiedName place_in_outline(const Function& routine, std::vector<Oid>& listed) {
  if (routine.schema == kSystemSchemaOid) return {.name = routine.name};
  const std::ptrdiff_t position = std::ranges::find(listed, routine.oid) - listed.begin();
  if (position == std::ssize(listed)) listed.push_back(routine.oid);
  return {.schema = std::to_string(position), .name = routine.name};
}

std::optional<ast::Expr> with_named_routines(const ast::Expr& expr,
                                             std::span<const Function* const> chosen,
                                             std::vector<Oid>& listed) {
  if (std::ranges::count(chosen, kSystemSchemaOid, &Function::schema) == std::ssize(chosen)) {
    return std::nullopt;
  }
  return std::visit(RoutineNamer(chosen, listed), expr.node);
}

}  // namespace sw
