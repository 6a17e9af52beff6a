// A stretch of a document, known by which lexemes of a query occur in it and where. Ranking and
// headlines grow one until it satisfies the query, and so becomes a *cover*.
#pragma once

#include <unordered_map>
#include <vector>

#include "types/text_search/matching.h"

namespace sw::fts {

class Stretch {
 public:
  Stretch(QueryTree query, InterruptPacer& pacer) : query_(query), pacer_(pacer) {}

  void add(QueryTree operand, int place) { places_[operand].push_back(place); }

  bool is_cover() const {
    const auto locate = [&](const QueryNode& operand, std::vector<int>* places) {
      const auto found = places_.find(&operand);
      if (found == places_.end()) return Presence::kAbsent;
      if (places != nullptr) *places = found->second;
      return Presence::kPresent;
    };
    return satisfies(query_, locate, pacer_);
  }

 private:
  QueryTree query_;
  InterruptPacer& pacer_;
  std::unordered_map<QueryTree, std::vector<int>> places_;
};

}  // namespace sw::fts
