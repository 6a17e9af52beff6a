#include "commands/maintenance/column_statistics.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace sw {
namespace {

// Equal values, by their positions in the sorted sample.
struct ValueRun {
  std::size_t first = 0;
  std::size_t count = 0;
  bool is_common = false;
};

class SortedSample {
 public:
  SortedSample(const Type& type, std::vector<Value> values)
      : values_(std::move(values)), order_(values_.size()) {
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, [&](std::size_t left, std::size_t right) {
      return type.compare(values_[left], values_[right]) < 0;
    });
    for (std::size_t i = 0; i < size(); ++i) {
      if (i == 0 || type.compare(at(i - 1), at(i)) != 0) runs_.push_back({.first = i});
      ++runs_.back().count;
    }
  }

  std::size_t size() const { return order_.size(); }
  Value at(std::size_t rank) const { return values_[order_[rank]]; }
  std::vector<ValueRun>& runs() { return runs_; }

  // Spearman's coefficient.
  double correlation() const {
    if (size() < 2) return 0;
    double squares = 0;
    for (std::size_t rank = 0; rank < size(); ++rank) {
      const double gap = static_cast<double>(rank) - static_cast<double>(order_[rank]);
      squares += gap * gap;
    }
    const auto n = static_cast<double>(size());
    return 1 - 6 * squares / (n * (n * n - 1));
  }

 private:
  std::vector<Value> values_;
  std::vector<std::size_t> order_;
  std::vector<ValueRun> runs_;
};

// The first-order jackknife of Haas and Stokes, from how many values were seen just once.
double estimate_distinct(double seen, double seen_once, double sampled, double total) {
  if (seen_once == sampled) return total;
  const double estimate = seen / (1 - (1 - sampled / total) * seen_once / sampled);
  return std::round(std::clamp(estimate, seen, std::max(seen, total)));
}

void choose_common_values(SortedSample& sorted, double distinct, double sampled_rows,
                          std::size_t target, ColumnStatistics& statistics) {
  const auto run_count = static_cast<double>(sorted.runs().size());
  const bool all_fit = sorted.runs().size() <= target && distinct <= run_count;
  // Otherwise a value must stand out by more than chance would explain.
  const double average = static_cast<double>(sorted.size()) / distinct;
  const double threshold = all_fit ? 0 : average + 3 * std::sqrt(average);

  std::vector<ValueRun*> candidates;
  for (ValueRun& run : sorted.runs()) {
    if (run.count > 1 && static_cast<double>(run.count) > threshold) candidates.push_back(&run);
  }
  std::ranges::stable_sort(candidates, std::greater(), &ValueRun::count);
  candidates.resize(std::min(candidates.size(), target));
  for (ValueRun* run : candidates) {
    run->is_common = true;
    statistics.common_values.push_back(
        {OwnedValue(sorted.at(run->first)), static_cast<double>(run->count) / sampled_rows});
  }
}

std::vector<OwnedValue> make_histogram(SortedSample& sorted, std::size_t target) {
  std::vector<Value> rest;
  std::size_t distinct = 0;
  for (const ValueRun& run : sorted.runs()) {
    if (run.is_common) continue;
    ++distinct;
    rest.insert(rest.end(), run.count, sorted.at(run.first));
  }
  std::vector<OwnedValue> bounds;
  if (distinct < 2) return bounds;
  const std::size_t buckets = std::min(distinct - 1, target);
  for (std::size_t i = 0; i <= buckets; ++i)
    bounds.emplace_back(rest[i * (rest.size() - 1) / buckets]);
  return bounds;
}

}  // namespace

ColumnStatistics compute_statistics(const Type& type, std::span<const SampledValue> sample,
                                    double table_rows, std::size_t target) {
  std::vector<Value> comparable;
  double non_null = 0;
  double bytes = 0;
  for (const SampledValue& sampled : sample) {
    if (sampled.value.is_null()) continue;
    ++non_null;
    bytes += static_cast<double>(sampled.size_bytes);
    if (sampled.size_bytes <= kMaxSampledValueBytes) comparable.push_back(sampled.value);
  }
  const auto sampled_rows = static_cast<double>(sample.size());
  ColumnStatistics statistics{.null_fraction = 1 - non_null / sampled_rows};
  if (non_null == 0) return statistics;
  statistics.average_bytes = bytes / non_null;
  if (!type.is_ordered()) return statistics;

  const double too_long = non_null - static_cast<double>(comparable.size());
  SortedSample sorted(type, std::move(comparable));
  const auto seen = static_cast<double>(sorted.runs().size());
  const auto seen_once =
      static_cast<double>(std::ranges::count(sorted.runs(), 1U, &ValueRun::count));
  const double distinct = estimate_distinct(seen + too_long, seen_once + too_long, non_null,
                                            table_rows * non_null / sampled_rows);
  // So many values are likely to grow in number with the table.
  statistics.distinct = distinct > table_rows / 10 ? -distinct / table_rows : distinct;
  choose_common_values(sorted, distinct, sampled_rows, target, statistics);
  statistics.histogram = make_histogram(sorted, target);
  statistics.correlation = sorted.correlation();
  return statistics;
}

}  // namespace sw
