// For the functions that take a configuration as an optional first argument.
#pragma once

#include "expr/function.h"
#include "expr/text_search/configuration.h"
#include "types/builtin_types.h"

namespace sw::fts {

struct ConfiguredCall {
  explicit ConfiguredCall(const Call& call)
      : first(call.type(0).oid() == type_oid::kRegconfig ? 1 : 0),
        configuration(first == 1 ? static_cast<Oid>(call.integer(0))
                                 : default_configuration(call.context.format)) {}

  // The index of the first of the other arguments.
  std::size_t first;
  Oid configuration;
};

}  // namespace sw::fts
