// Estimates for the ways of reading one table, and the nodes that carry them.
#pragma once

#include "planner/planning.h"
#include "planner/scan/index_match.h"

namespace sw {

class ScanCosts {
 public:
  struct Search {
    double cost = 0;
    // The rows that it leads to.
    double rows = 0;
    // From 0, if they lie at random in the table, to 1, if they lie together and in order.
    double clustering = 0;
  };

  // The scan is for the rows that satisfy `conjuncts`.
  ScanCosts(Planning& planning, const TableSource& table, const Conjuncts& conjuncts);

  const TableSize& size() const { return size_; }

  // Reading the index alone.
  Search search(const IndexUse& use) const;
  // Reading the rows that a search found: as it found them, or in the order of their pages.
  double scattered_fetches(const Search& found) const;
  double ordered_fetches(const Search& found) const;

  // `estimate` is for the rows that are read, before the filter.
  PlanPtr finish(PlanNode scan, const Conjuncts& filter, PlanEstimate estimate) const;

 private:
  double selectivity(const Conjuncts& conjuncts) const;
  double page_reads(const Search& found) const;
  int used_width() const;

  Planning& planning_;
  const TableSource& table_;
  const TableSize size_;
  const double result_rows_;
};

}  // namespace sw
