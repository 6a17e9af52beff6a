// The keys and the order of one search, as tests of whole keys and covers.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "index/gist/columns.h"

namespace sw::gist {

class Query {
 public:
  // `order` may be null, and then every distance is zero.
  Query(const Columns& columns, std::span<const ScanKey> keys, const DistanceOrder* order);

  bool matches(Bytes key) const;
  bool may_match_within(Bytes cover) const;
  bool needs_recheck() const { return needs_recheck_; }

  bool is_ordered() const { return metric_ != nullptr; }
  Distance distance_to(Bytes key) const;
  Distance least_distance_within(Bytes cover) const;

 private:
  struct Term {
    std::size_t column = 0;
    bool accepts_nulls = false;
    bool accepts_values = false;
    // Which values; all of them if it is null.
    std::unique_ptr<Condition> condition;
  };

  const Columns& columns_;
  std::vector<Term> terms_;
  bool needs_recheck_ = false;
  std::size_t order_column_ = 0;
  std::unique_ptr<Metric> metric_;
};

}  // namespace sw::gist
