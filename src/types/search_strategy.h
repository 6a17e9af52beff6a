// The questions, other than those of order, that an index can answer about a column and an
// argument. An operator declares which one it asks, and an operator class which ones it answers, so
// neither knows the other by name. Not stored.
#pragma once

#include <cstdint>

namespace sw {

enum class SearchStrategy : std::uint8_t {
  kNone,
  kNotEqual,
  kSame,
  kOverlaps,
  kAdjacent,
  kContains,
  kContainedBy,
  // Ranges lie along the same axis as x.
  kLeft,
  kRight,
  kEndsNoFurtherRight,
  kStartsNoFurtherLeft,
  kBelow,
  kAbove,
  kEndsNoHigher,
  kStartsNoLower,
  // A tsvector matches a tsquery.
  kMatchesQuery,
  kHasKey,
  kHasAnyKey,
  kHasAllKeys,
  // The argument is a jsonpath.
  kPathExists,
  kPathMatches,
  // The argument is a pattern of LIKE, with a backslash as its escape.
  kLike,
  kLikeIgnoringCase,
  // The argument is an lquery, an array of them or an ltxtquery.
  kMatchesPath,
  // By pg_trgm's measures: the two are alike; the column has words like the argument, or whole
  // words; the argument has words like the column, or whole words.
  kSimilar,
  kHasSimilarPart,
  kHasSimilarWords,
  kSimilarToPartOf,
  kSimilarToWordsOf,
  // It orders the rows instead of choosing some.
  kDistance,
};

// The one that means the same with the operands swapped, or kNone.
constexpr SearchStrategy commute(SearchStrategy strategy) {
  using enum SearchStrategy;
  if (strategy == kMatchesPath || strategy == kSimilar) return strategy;
  constexpr SearchStrategy kCommutators[][2] = {
      {kNotEqual, kNotEqual},
      {kSame, kSame},
      {kOverlaps, kOverlaps},
      {kAdjacent, kAdjacent},
      {kDistance, kDistance},
      {kContains, kContainedBy},
      {kLeft, kRight},
      {kBelow, kAbove},
      {kHasSimilarPart, kSimilarToPartOf},
      {kHasSimilarWords, kSimilarToWordsOf},
      {kMatchesQuery, kMatchesQuery},
  };
  for (const auto& pair : kCommutators) {
    if (strategy == pair[0]) return pair[1];
    if (strategy == pair[1]) return pair[0];
  }
  return kNone;
}

}  // namespace sw
