// What a function promises, beyond its signature, to the code that treats some calls specially.
// That code goes by these declarations and never by a name, which a routine in another schema may
// share. The defaults promise nothing.
#pragma once

#include <cstdint>

#include "types/search_strategy.h"

namespace sw {

// The window functions, which the executor implements.
enum class WindowKind : std::uint8_t {
  kNone,
  kRowNumber,
  kRank,
  kDenseRank,
  kPercentRank,
  kCumeDist,
  kNtile,
  kLag,
  kLead,
  kFirstValue,
  kLastValue,
  kNthValue,
};

struct FunctionSupport {
  enum class Extreme : std::uint8_t { kNone, kLeast, kGreatest };
  enum class RowCount : std::uint8_t {
    kUnknown,
    // A row for each element of the first argument.
    kElements,
    // A row for each integer from the first argument to the second.
    kIntegersBetween,
  };

  // Of an operator: what it asks of an index on its left operand.
  SearchStrategy strategy = SearchStrategy::kNone;
  // Of an operator: it negates a selective one, and so is true of most rows.
  bool is_negation = false;
  // Of an aggregate: it gives that end of its argument's sort order, ignoring NULLs.
  Extreme extreme = Extreme::kNone;
  // Of a set-returning function.
  RowCount row_count = RowCount::kUnknown;
  WindowKind window = WindowKind::kNone;
  // An unknown literal that is given for "any" stays unknown, where it would become text.
  bool keeps_unknown = false;
  // SQL calls it by its name alone, as a keyword.
  bool is_keyword = false;
};

}  // namespace sw
