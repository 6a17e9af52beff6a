#include "commands/maintenance/analyze.h"

#include <algorithm>
#include <cmath>

#include "table/table_scan.h"
#include "txn/transaction.h"

namespace sw {
namespace {

// For each unit of the highest statistics target.
constexpr std::size_t kSampledRowsPerTarget = 300;
constexpr std::size_t kSampledPagesPerTarget = 60;
constexpr std::uint64_t kSampledPagesPerStep = 32;

}  // namespace

TableAnalysis::TableAnalysis(TablePtr table, std::vector<ColumnNo> columns)
    : table_(std::move(table)),
      columns_(std::move(columns)),
      page_count_(table_->table->page_count()),
      random_(table_->oid) {
  std::erase_if(columns_, [&](ColumnNo column) { return target_of(column) == 0; });
  std::size_t target = kDefaultStatisticsTarget;
  for (const ColumnNo column : columns_) target = std::max(target, target_of(column));
  max_rows_ = target * kSampledRowsPerTarget;
  stretches_ = std::min<std::uint64_t>(page_count_, target * kSampledPagesPerTarget);
}

std::size_t TableAnalysis::target_of(ColumnNo column) const {
  const std::int32_t target = table_->columns[column].statistics_target;
  return target < 0 ? kDefaultStatisticsTarget : static_cast<std::size_t>(target);
}

bool TableAnalysis::sample_more(const Snapshot& snapshot) {
  ColumnSet wanted;
  for (const ColumnNo column : columns_) wanted.set(column);
  TableScan scan(*table_->table, table_->layout, wanted, snapshot);
  const std::uint64_t stop = std::min(stretches_, stretches_read_ + kSampledPagesPerStep);
  for (; stretches_read_ < stop; ++stretches_read_) {
    const std::uint64_t first = stretches_read_ * page_count_ / stretches_;
    const std::uint64_t end = (stretches_read_ + 1) * page_count_ / stretches_;
    const auto page = static_cast<PageNo>(first + random_() % (end - first));
    for (scan.restart(page, page + 1); scan.next();) offer(scan.row());
  }
  return stretches_read_ < stretches_;
}

// Reservoir sampling.
void TableAnalysis::offer(Row row) {
  const std::uint64_t position = rows_seen_++;
  const std::uint64_t place = position < max_rows_ ? position : random_() % rows_seen_;
  if (place >= max_rows_) return;
  if (place == rows_.size()) {
    rows_.push_back({.values = arena_.allocate_array<SampledValue>(columns_.size())});
  }
  rows_[place].position = position;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    rows_[place].values[i] = keep(row[columns_[i]], *table_->columns[columns_[i]].type.type);
  }
}

SampledValue TableAnalysis::keep(Value value, const Type& type) {
  if (!value.has_bytes()) return {value, static_cast<std::size_t>(std::max<int>(type.length(), 1))};
  const std::size_t size = value.as_bytes().size();
  return {size > kMaxSampledValueBytes ? Value::from_bytes("") : value.copy_to(arena_), size};
}

double TableAnalysis::row_count() const {
  if (stretches_ == 0) return 0;
  return std::round(static_cast<double>(rows_seen_) * page_count_ /
                    static_cast<double>(stretches_));
}

void TableAnalysis::compute(const Interrupt& interrupt) {
  if (rows_.empty()) return;
  std::ranges::sort(rows_, {}, &SampledRow::position);
  std::vector<SampledValue> values(rows_.size());
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    interrupt.check();
    std::ranges::transform(rows_, values.begin(),
                           [&](const SampledRow& row) { return row.values[i]; });
    const Type& type = *table_->columns[columns_[i]].type.type;
    results_.push_back(compute_statistics(type, values, row_count(), target_of(columns_[i])));
  }
}

void TableAnalysis::store(CatalogSession& catalog, Initiator initiator) {
  auto statistics = std::make_shared<StatisticsEntry>();
  if (const StatisticsPtr old = catalog.latest()->statistics_of(table_->oid)) {
    *statistics = *old;
  } else {
    statistics->oid = catalog.catalog().allocate_oid();
    statistics->database = table_->database;
    statistics->parent = table_->oid;
  }
  statistics->row_count = row_count();
  statistics->page_count = page_count_;
  statistics->columns.resize(table_->columns.size());
  for (std::size_t i = 0; i < results_.size(); ++i) {
    statistics->columns[columns_[i]] = std::move(results_[i]);
  }
  catalog.put(statistics);
  table_->table->counters().note_analyze(initiator, catalog.transaction());
}

}  // namespace sw
