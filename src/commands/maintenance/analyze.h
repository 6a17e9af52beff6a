// Gathering a table's statistics from a sample of its pages. The cost does not grow with the table.
#pragma once

#include <cstdint>
#include <random>
#include <span>
#include <vector>

#include "catalog/catalog_session.h"
#include "commands/maintenance/column_statistics.h"
#include "table/table_activity.h"

namespace sw {

class Snapshot;

// One analysis, in steps between which the caller may let go of its lock on the table. The sample
// is uniform over the rows on some pages, one from each stretch of the table.
class TableAnalysis {
 public:
  TableAnalysis(TablePtr table, std::vector<ColumnNo> columns);

  // Reads a few more pages, and returns whether any are left. Requires: a lock on the table, which
  // still has the same files, and the same snapshot each time.
  bool sample_more(const Snapshot& snapshot);
  // Follows the sampling, and needs no lock.
  void compute(const Interrupt& interrupt);
  // Replaces the statistics of the columns, and keeps those of the others.
  // Requires: a SHARE UPDATE EXCLUSIVE lock.
  void store(CatalogSession& catalog, Initiator initiator);

  // The number of rows that the table seems to have, once it is sampled.
  double row_count() const;

 private:
  struct SampledRow {
    std::uint64_t position = 0;
    std::span<SampledValue> values;
  };

  std::size_t target_of(ColumnNo column) const;
  void offer(Row row);
  SampledValue keep(Value value, const Type& type);

  TablePtr table_;
  std::vector<ColumnNo> columns_;
  PageNo page_count_;
  std::uint64_t stretches_ = 0;
  std::uint64_t stretches_read_ = 0;
  std::size_t max_rows_ = 0;
  // Seeded by the table, so that the same rows give the same plans.
  std::mt19937_64 random_;
  Arena arena_;
  std::vector<SampledRow> rows_;
  std::uint64_t rows_seen_ = 0;
  // One for each of the columns, or none if the table is empty.
  std::vector<ColumnStatistics> results_;
};

}  // namespace sw
