#include "commands/maintenance/analyze.h"

#include <algorithm>
#include <cmath>
#include <random>

#include "commands/maintenance/column_statistics.h"
#include "table/table_scan.h"

namespace sw {
namespace {

constexpr std::size_t kSampleRows = 30'000;
constexpr std::uint64_t kSamplePages = 6'000;

// A uniform sample of the rows on some pages, one from each stretch of the table.
class TableSample {
 public:
  TableSample(const TableEntry& table, const std::vector<ColumnNo>& columns,
              const Snapshot& snapshot)
      : table_(table),
        columns_(columns),
        page_count_(table.table->page_count()),
        random_(table.oid) {
    ColumnSet wanted;
    for (const ColumnNo column : columns) wanted.set(column);
    TableScan scan(*table.table, table.layout, wanted, snapshot);
    const std::uint64_t stretches = std::min<std::uint64_t>(page_count_, kSamplePages);
    for (std::uint64_t i = 0; i < stretches; ++i) {
      const std::uint64_t first = i * page_count_ / stretches;
      const std::uint64_t end = (i + 1) * page_count_ / stretches;
      const auto page = static_cast<PageNo>(first + random_() % (end - first));
      for (scan.restart(page, page + 1); scan.next();) offer(scan.row());
    }
    if (stretches > 0) {
      row_count_ = std::round(static_cast<double>(rows_seen_) * page_count_ /
                              static_cast<double>(stretches));
    }
    std::ranges::sort(rows_, {}, &SampledRow::position);
  }

  bool is_empty() const { return rows_.empty(); }
  PageNo page_count() const { return page_count_; }
  double row_count() const { return row_count_; }

  // `index` is a position in the list of columns.
  std::vector<SampledValue> values_of(std::size_t index) const {
    std::vector<SampledValue> values(rows_.size());
    for (std::size_t i = 0; i < rows_.size(); ++i) values[i] = rows_[i].values[index];
    return values;
  }

 private:
  struct SampledRow {
    std::uint64_t position = 0;
    std::span<SampledValue> values;
  };

  // Reservoir sampling.
  void offer(Row row) {
    const std::uint64_t position = rows_seen_++;
    const std::uint64_t place = position < kSampleRows ? position : random_() % rows_seen_;
    if (place >= kSampleRows) return;
    if (place == rows_.size()) {
      rows_.push_back({.values = arena_.allocate_array<SampledValue>(columns_.size())});
    }
    rows_[place].position = position;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      rows_[place].values[i] = keep(row[columns_[i]], *table_.columns[columns_[i]].type.type);
    }
  }

  SampledValue keep(Value value, const Type& type) {
    if (!value.has_bytes())
      return {value, static_cast<std::size_t>(std::max<int>(type.length(), 1))};
    const std::size_t size = value.as_bytes().size();
    return {size > kMaxSampledValueBytes ? Value::from_bytes("") : value.copy_to(arena_), size};
  }

  const TableEntry& table_;
  const std::vector<ColumnNo>& columns_;
  PageNo page_count_;
  // Seeded by the table, so that the same rows give the same plans.
  std::mt19937_64 random_;
  Arena arena_;
  std::vector<SampledRow> rows_;
  std::uint64_t rows_seen_ = 0;
  double row_count_ = 0;
};

}  // namespace

double analyze_table(Command& command, const TableEntry& table,
                     const std::vector<ColumnNo>& columns) {
  const TableSample sample(table, columns, Snapshot(command.txn(), Snapshot::Age::kLatest));

  auto statistics = std::make_shared<StatisticsEntry>();
  if (const StatisticsPtr old = command.latest()->statistics_of(table.oid)) {
    *statistics = *old;
  } else {
    statistics->oid = command.allocate_oid();
    statistics->database = table.database;
    statistics->parent = table.oid;
  }
  statistics->row_count = sample.row_count();
  statistics->page_count = sample.page_count();
  statistics->columns.resize(table.columns.size());
  for (std::size_t i = 0; i < columns.size() && !sample.is_empty(); ++i) {
    command.txn().interrupt().check();
    statistics->columns[columns[i]] = compute_statistics(*table.columns[columns[i]].type.type,
                                                         sample.values_of(i), sample.row_count());
  }
  command.catalog().put(statistics);
  return sample.row_count();
}

}  // namespace sw
