#include "binder/expr/call_matching.h"

#include <algorithm>
#include <memory>
#include <set>
#include <string_view>

#include "base/sql_error.h"
#include "binder/typing/overloads.h"
#include "binder/typing/polymorphism.h"
#include "expr/user_function.h"

namespace sw {
namespace {

// One way in which an overload can take a call's arguments.
struct CallFit {
  // What best_overloads() is to judge: a parameter for each argument, in the order of the call.
  const Function& shape() const { return reshaped ? *reshaped : *function; }

  const Function* function = nullptr;
  // Null if the function takes the arguments as they stand.
  std::unique_ptr<Function> reshaped;
  // The parameter of each argument.
  std::vector<std::size_t> positions;
  bool gathers = false;
  // Another overload takes the very same types.
  bool has_twin = false;
};

bool has_named_arguments(const ast::FunctionCall& call) {
  std::set<std::string_view> names;
  for (const ast::ExprPtr& argument : call.arguments) {
    const auto* named = argument->as<ast::NamedArgument>();
    if (named == nullptr && !names.empty()) {
      throw SqlError(SqlState::kSyntaxError, "positional argument cannot follow named argument")
          .at(start_of(*argument));
    }
    if (named != nullptr && !names.insert(named->name).second) {
      throw SqlError(SqlState::kSyntaxError,
                     fmt::format("argument name \"{}\" used more than once", named->name))
          .at(argument->offset);
    }
  }
  return !names.empty();
}

// Null if it has none.
ExprPtr default_argument(const Function& function, std::size_t position) {
  if (const UserFunction* users = as_user_function(&function))
    return users->default_values[position];
  const std::size_t required = function.parameters.size() - function.defaults.size();
  if (position < required) return nullptr;
  return make_constant({unknown_type()}, Value::from_bytes(function.defaults[position - required]));
}

const Type& gathered_element_of(const Type& array) {
  if (array.is_array()) return *array.element_type();
  const bool is_exact = array.oid() == type_oid::kAnyArray;
  return *find_builtin_type(is_exact ? type_oid::kAnyElement : type_oid::kAnyCompatible);
}

std::optional<CallFit> fit_call(const Function& function, const ast::FunctionCall& call,
                                std::size_t count, bool has_names) {
  const UserFunction* users = as_user_function(&function);
  const std::size_t declared = function.parameters.size();
  const bool would_gather = users != nullptr && users->gathers_last && !call.variadic;
  CallFit fit{.function = &function, .gathers = would_gather && !has_names && count >= declared};
  if (users == nullptr && !has_names && (function.defaults.empty() || count >= declared))
    return fit;

  fit.reshaped = std::make_unique<Function>();
  const std::vector<std::string>& names = function.parameter_names;
  std::vector<bool> is_given(declared);
  for (std::size_t i = 0; i < count; ++i) {
    const auto* named =
        i < call.arguments.size() ? call.arguments[i]->as<ast::NamedArgument>() : nullptr;
    std::size_t position = fit.gathers ? std::min(i, declared - 1) : i;
    if (named != nullptr) {
      const auto found = std::ranges::find(names, named->name);
      position = found == names.end() ? declared : found - names.begin();
    }
    const bool is_element = would_gather && position + 1 == declared;
    if (position >= declared || (is_element ? !fit.gathers : is_given[position]))
      return std::nullopt;
    is_given[position] = true;
    fit.positions.push_back(position);
    const Type& type = *function.parameters[position];
    fit.reshaped->parameters.push_back(is_element ? &gathered_element_of(type) : &type);
  }
  for (std::size_t position = 0; position < declared; ++position) {
    if (!is_given[position] && default_argument(function, position) == nullptr) return std::nullopt;
  }
  return fit;
}

// Overloads may differ only in their domains. One that is the argument's own counts for it, and
// any other against it.
int domain_score(const CallFit& fit, std::span<const Term> arguments) {
  const UserFunction* users = as_user_function(fit.function);
  int score = 0;
  for (std::size_t i = 0; users != nullptr && i < arguments.size(); ++i) {
    const Type* domain = users->declared_parameters[fit.positions[i]].domain;
    if (domain != nullptr) score += domain == arguments[i].expr->type.domain ? 1 : -1;
  }
  return score;
}

// Of those that take the same types, only one can be meant. `fits` is in the order of the path.
void add_unless_hidden(CallFit fit, std::span<const Term> arguments, std::vector<CallFit>& fits) {
  const auto twin = std::ranges::find_if(fits, [&](const CallFit& other) {
    return (fit.reshaped || other.reshaped) && !fit.shape().is_variadic &&
           !other.shape().is_variadic && other.shape().parameters == fit.shape().parameters;
  });
  if (twin == fits.end()) return fits.push_back(std::move(fit));
  const auto rank = [&](const CallFit& each) {
    return std::tuple(domain_score(each, arguments),
                      each.function->schema == twin->function->schema, !each.gathers,
                      each.reshaped == nullptr);
  };
  if (rank(fit) > rank(*twin)) {
    *twin = std::move(fit);
  } else if (rank(fit) == rank(*twin)) {
    twin->has_twin = true;
  }
}

ExprPtr gather_arguments(const CallFit& fit, std::span<const Term> arguments, Coercer& coercer) {
  const ColumnType declared = as_user_function(fit.function)->declared_parameters.back();
  const Type& element = PolymorphicTypes::deduce(fit.shape(), types_of_terms(arguments))
                            .value()
                            .resolve(*fit.shape().parameters.back());
  std::vector<ExprPtr> elements;
  for (const Term& argument : arguments.subspan(fit.function->parameters.size() - 1)) {
    elements.push_back(coercer.cast_implicitly(argument, element));
  }
  const Type& array = declared.type->is_array() ? *declared.type : array_type_of(element, -1);
  return make_expr(ArrayNode(), {&array}, std::move(elements));
}

std::vector<Term> arrange_arguments(const CallFit& fit, std::span<const Term> arguments,
                                    Coercer& coercer) {
  std::vector<Term> arranged(fit.function->parameters.size());
  for (std::size_t i = 0; i < arguments.size(); ++i) arranged[fit.positions[i]] = arguments[i];
  if (fit.gathers) arranged.back() = {gather_arguments(fit, arguments, coercer)};
  for (std::size_t i = 0; i < arranged.size(); ++i) {
    if (arranged[i].expr == nullptr) arranged[i].expr = default_argument(*fit.function, i);
  }
  return arranged;
}

}  // namespace

std::vector<const Function*> match_call(std::span<const Function* const> overloads,
                                        const ast::FunctionCall& call, std::vector<Term>& arguments,
                                        Coercer& coercer) {
  const bool has_names = has_named_arguments(call);
  std::vector<CallFit> fits;
  for (const Function* function : overloads) {
    if (std::optional<CallFit> fit = fit_call(*function, call, arguments.size(), has_names)) {
      add_unless_hidden(std::move(*fit), arguments, fits);
    }
  }
  std::vector<const Function*> shapes;
  shapes.reserve(fits.size());
  for (const CallFit& fit : fits) shapes.push_back(&fit.shape());

  std::vector<const Function*> best;
  const CallFit* chosen = nullptr;
  for (const Function* shape : best_overloads(shapes, types_of_terms(arguments), coercer.casts())) {
    chosen = &fits[std::ranges::find(shapes, shape) - shapes.begin()];
    best.insert(best.end(), chosen->has_twin ? 2 : 1, chosen->function);
  }
  if (best.size() == 1 && chosen->reshaped)
    arguments = arrange_arguments(*chosen, arguments, coercer);
  return best;
}

std::vector<const Type*> types_of_terms(std::span<const Term> terms) {
  std::vector<const Type*> types;
  for (const Term& term : terms) types.push_back(&term.type());
  return types;
}

}  // namespace sw
