// Whether a document satisfies a query. A document is anything that can locate a lexeme: a vector,
// or a stretch of one that ranking or a headline is trying.
#pragma once

#include <cstdint>
#include <vector>

#include "base/interrupt_pacer.h"
#include "types/text_search/query.h"
#include "types/text_search/vector.h"

namespace sw::fts {

enum class Presence : std::uint8_t {
  kAbsent,
  kPresent,
  // It is there, but its places are wanted and were stripped. No phrase that needs them matches.
  kUnplaced,
};

// Looks for one of the query's lexemes. If `places` is not null, they go there, in any order.
using Locator = FunctionRef<Presence(const QueryNode& operand, std::vector<int>* places)>;

bool satisfies(QueryTree query, Locator locate, InterruptPacer& pacer);
bool vector_matches(const VectorView& vector, QueryTree query, InterruptPacer& pacer);

}  // namespace sw::fts
