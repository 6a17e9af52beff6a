// Which types convert to which, and the expressions that do it.
#pragma once

#include <cstdint>
#include <optional>

#include "expr/expr.h"

namespace sw {

// In rising order: a cast that is allowed in one context is allowed in the later ones.
enum class CastContext : std::uint8_t { kImplicit, kAssignment, kExplicit };

// The first context that allows the cast, or nullopt if there is no cast. Besides the declared
// casts this covers a type to itself, unknown to anything, arrays by their elements, record to and
// from a composite, anything to a string (assignment) and a string to anything (explicit). It knows
// nothing of polymorphic types.
std::optional<CastContext> find_cast(const Type& from, const Type& to);

inline bool can_cast(const Type& from, const Type& to, CastContext context) {
  const std::optional<CastContext> needed = find_cast(from, to);
  return needed && *needed <= context;
}

// Converts `expr` and then applies the modifier and the domain, if any. Returns `expr` itself if
// there is nothing to do; folds nothing. Throws 42846 if there is no cast in any context.
ExprPtr make_cast(ExprPtr expr, ColumnType to, bool is_explicit);

// Looks through casts that change neither a value nor its key family, as from varchar to text.
const ExprPtr& strip_relabels(const ExprPtr& expr);

}  // namespace sw
