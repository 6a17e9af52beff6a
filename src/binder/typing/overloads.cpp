#include "binder/typing/overloads.h"

#include <algorithm>
#include <optional>

#include "binder/typing/polymorphism.h"
#include "binder/typing/term.h"
#include "expr/cast.h"

namespace sw {
namespace {

using Overloads = std::vector<const Function*>;
using ArgumentTypes = std::span<const Type* const>;

bool takes_count(const Function& function, std::size_t count) {
  return function.is_variadic ? count >= function.parameters.size()
                              : count == function.parameters.size();
}

bool accepts_arguments(const Function& function, ArgumentTypes arguments, const UserCasts& casts) {
  bool has_polymorphic = false;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Type& declared = parameter_type(function, i);
    if (is_polymorphic(declared)) {
      has_polymorphic = true;
    } else if (declared.oid() != type_oid::kAny &&
               !casts.allow(*arguments[i], declared, CastContext::kImplicit)) {
      return false;
    }
  }
  return !has_polymorphic || PolymorphicTypes::deduce(function, arguments).has_value();
}

const Function* find_exact_overload(std::span<const Function* const> overloads,
                                    ArgumentTypes arguments) {
  for (const Function* function : overloads) {
    if (function->is_variadic || function->parameters.size() != arguments.size()) continue;
    if (std::ranges::equal(function->parameters, arguments)) return function;
  }
  return nullptr;
}

// Keeps those for which `counts` holds of the most arguments whose types are known.
void keep_highest_scoring(Overloads& overloads, ArgumentTypes arguments,
                          FunctionRef<bool(const Type& declared, const Type& actual)> counts) {
  const auto score = [&](const Function* function) {
    int total = 0;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      if (!is_unknown(*arguments[i]) && counts(parameter_type(*function, i), *arguments[i])) {
        ++total;
      }
    }
    return total;
  };
  int best = 0;
  for (const Function* function : overloads) best = std::max(best, score(function));
  std::erase_if(overloads, [&](const Function* function) { return score(function) < best; });
}

// The string category if any overload offers it there, or else the one that all of them offer.
std::optional<TypeCategory> category_for_unknown(const Overloads& overloads, std::size_t position) {
  std::optional<TypeCategory> shared = parameter_type(*overloads.front(), position).category();
  for (const Function* function : overloads) {
    const TypeCategory category = parameter_type(*function, position).category();
    if (category == TypeCategory::kString) return category;
    if (category != shared) shared.reset();
  }
  return shared;
}

void narrow_by_unknowns(Overloads& overloads, ArgumentTypes arguments) {
  Overloads kept = overloads;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (!is_unknown(*arguments[i])) continue;
    const std::optional<TypeCategory> category = category_for_unknown(overloads, i);
    if (!category) return;

    const bool has_preferred = std::ranges::any_of(overloads, [&](const Function* function) {
      const Type& declared = parameter_type(*function, i);
      return declared.category() == *category && declared.is_preferred();
    });
    std::erase_if(kept, [&](const Function* function) {
      const Type& declared = parameter_type(*function, i);
      return declared.category() != *category || (has_preferred && !declared.is_preferred());
    });
  }
  if (!kept.empty()) overloads = std::move(kept);
}

// The arguments as they would be if the unknown ones had the type that all the others share.
// Empty if the others share none.
std::vector<const Type*> assume_uniform_types(ArgumentTypes arguments) {
  const Type* known = nullptr;
  for (const Type* type : arguments) {
    if (is_unknown(*type)) continue;
    if (known != nullptr && known != type) return {};
    known = type;
  }
  if (known == nullptr) return {};
  return std::vector<const Type*>(arguments.size(), known);
}

}  // namespace

std::vector<const Function*> best_overloads(std::span<const Function* const> overloads,
                                            std::span<const Type* const> arguments,
                                            const UserCasts& casts) {
  if (overloads.empty()) return {};
  if (const Function* exact = find_exact_overload(overloads, arguments)) return {exact};

  const std::vector<const Type*> uniform = assume_uniform_types(arguments);
  if (overloads.front()->is_operator && !uniform.empty()) {
    if (const Function* exact = find_exact_overload(overloads, uniform)) return {exact};
  }

  Overloads best;
  for (const Function* function : overloads) {
    if (takes_count(*function, arguments.size()) &&
        accepts_arguments(*function, arguments, casts)) {
      best.push_back(function);
    }
  }
  keep_highest_scoring(best, arguments, [](const Type& declared, const Type& actual) {
    return &declared == &actual;
  });
  keep_highest_scoring(best, arguments, [](const Type& declared, const Type& actual) {
    return &declared == &actual ||
           (declared.is_preferred() && declared.category() == actual.category());
  });
  if (best.size() > 1) narrow_by_unknowns(best, arguments);
  if (best.size() <= 1 || uniform.empty()) return best;

  Overloads last_resort = best;
  std::erase_if(last_resort, [&](const Function* function) {
    return !accepts_arguments(*function, uniform, casts);
  });
  return last_resort.size() == 1 ? last_resort : best;
}

}  // namespace sw
