// How well a document matches a query. The formulas, and their precision, are PostgreSQL's, since
// applications compare ranks with constants.
#pragma once

#include <array>
#include <cstdint>

#include "types/text_search/matching.h"

namespace sw::fts {

struct RankOptions {
  // What the weights D, C, B and A are worth.
  std::array<float, 4> weights = {0.1F, 0.2F, 0.4F, 1.0F};
  // A bit for each way of scaling the rank, as the manual lists them.
  std::int64_t normalization = 0;
};

// ts_rank: by how often the query's lexemes occur, or if it needs them all, how near each other.
float frequency_rank(const VectorView& vector, QueryTree query, const RankOptions& options,
                     InterruptPacer& pacer);
// ts_rank_cd: by the shortest stretches of the document that satisfy the query. This is the cover
// density of Clarke, Cormack and Tudhope.
float cover_density_rank(const VectorView& vector, QueryTree query, const RankOptions& options,
                         InterruptPacer& pacer);

}  // namespace sw::fts
