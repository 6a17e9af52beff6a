// OFFSET and LIMIT, as both a limit and the sort below it evaluate them.
#pragma once

#include <cstdint>
#include <optional>

#include "executor/runtime/runtime.h"

namespace sw {

struct RowBounds {
  static constexpr std::uint64_t kNoLimit = UINT64_MAX;

  // An absent or NULL bound is no bound. Throws for a negative one.
  static RowBounds evaluate(const std::optional<CompiledExpr>& offset,
                            const std::optional<CompiledExpr>& limit, Evaluator& evaluate);

  std::uint64_t offset = 0;
  std::uint64_t limit = kNoLimit;
};

}  // namespace sw
