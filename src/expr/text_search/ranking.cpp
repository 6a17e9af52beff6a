#include "expr/text_search/ranking.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <span>
#include <tuple>

#include "expr/text_search/stretch.h"

namespace sw::fts {
namespace {

enum Normalization {
  kByLogOfLength = 1,
  kByLength = 2,
  kByCoverDistance = 4,
  kByLexemeCount = 8,
  kByLogOfLexemeCount = 16,
  kIntoUnitRange = 32,
};

// Rounds to `Real` after each step. The two ranks differ in the base of the length's logarithm.
template <typename Real>
Real normalized(Real rank, const VectorView& vector, std::int64_t ways, double log_of_base) {
  const auto divide_if = [&](Normalization way, double divisor) {
    if ((ways & way) != 0) rank = static_cast<Real>(rank / divisor);
  };
  if (ways == 0) return rank;
  double length = 0;
  for (const VectorEntry entry : vector.entries()) {
    length += static_cast<double>(std::max<std::size_t>(entry.position_count(), 1));
  }
  const auto lexemes = static_cast<double>(vector.size());
  divide_if(kByLogOfLength, std::log(length + 1) / log_of_base);
  divide_if(kByLength, length);
  divide_if(kByLexemeCount, lexemes);
  divide_if(kByLogOfLexemeCount, std::log(lexemes + 1) / std::log(2.0));
  divide_if(kIntoUnitRange, rank + 1);
  return rank;
}

class FrequencyRanker {
 public:
  FrequencyRanker(const VectorView& vector, QueryTree query, const RankOptions& options,
                  InterruptPacer& pacer)
      : vector_(vector), operands_(lexemes_of(query)), options_(options), pacer_(pacer) {
    std::ranges::stable_sort(operands_, {}, &QueryNode::lexeme);
    const auto repeats = std::ranges::unique(operands_, {}, &QueryNode::lexeme);
    operands_.erase(repeats.begin(), repeats.end());
  }

  std::size_t operand_count() const { return operands_.size(); }

  // The nth occurrence of a lexeme counts 1/n², but for its heaviest, which counts whole.
  float by_occurrences() const {
    constexpr double kSumOfInverseSquares = 1.64493406685;
    float rank = 0;
    for (const QueryTree operand : operands_) {
      for (const std::size_t index : vector_.find(operand->lexeme, operand->is_prefix)) {
        float sum = 0;
        float heaviest = -1;
        float share_of_heaviest = 0;
        float n = 0;
        for (const Position position : positions_of(index)) {
          ++n;
          const float share = worth(position) / (n * n);
          sum += share;
          if (worth(position) <= heaviest) continue;
          heaviest = worth(position);
          share_of_heaviest = share;
        }
        rank =
            static_cast<float>(rank + (heaviest + sum - share_of_heaviest) / kSumOfInverseSquares);
      }
    }
    return rank / static_cast<float>(operands_.size());
  }

  // Each two occurrences of different lexemes are independent evidence, the more the nearer.
  float by_nearness() const {
    std::optional<float> rank;
    // Of a prefix, only the last lexeme is paired with later operands.
    std::vector<std::vector<Position>> earlier;
    for (const QueryTree operand : operands_) {
      std::vector<Position> positions;
      for (const std::size_t index : vector_.find(operand->lexeme, operand->is_prefix)) {
        positions = positions_of(index);
        for (const std::vector<Position>& others : earlier) add_pairs(positions, others, rank);
      }
      if (!positions.empty()) earlier.push_back(std::move(positions));
    }
    return rank.value_or(1e-20F);
  }

 private:
  // A stripped lexeme counts as one occurrence, at no place.
  std::vector<Position> positions_of(std::size_t index) const {
    std::vector<Position> positions;
    for (const Position position : vector_[index].positions()) positions.push_back(position);
    if (positions.empty()) positions.emplace_back();
    pacer_.step(positions.size());
    return positions;
  }

  float worth(Position position) const { return options_.weights[position.weight()]; }

  static float nearness(Position one, Position other) {
    constexpr int kFarthest = 100;
    const auto place_of = [](Position of) { return of.place() == 0 ? kLastPlace : of.place(); };
    const int distance = std::abs(place_of(one) - place_of(other));
    if (distance == 0 || distance > kFarthest) return 1e-30F;
    return static_cast<float>(1.0 / (1.005 + 0.05 * std::exp(distance / 1.5 - 2)));
  }

  void add_pairs(std::span<const Position> positions, std::span<const Position> others,
                 std::optional<float>& rank) const {
    for (const Position one : positions) {
      pacer_.step(others.size());
      for (const Position other : others) {
        if (one.place() == other.place() && one.place() != 0) continue;
        const float evidence = std::sqrt(worth(one) * worth(other) * nearness(one, other));
        rank = rank ? static_cast<float>(1.0 - (1.0 - *rank) * (1.0 - evidence)) : evidence;
      }
    }
  }

  const VectorView& vector_;
  std::vector<QueryTree> operands_;
  const RankOptions& options_;
  InterruptPacer& pacer_;
};

// An occurrence of one lexeme, and the operands that it matches.
struct QueryHit {
  Position position;
  std::vector<QueryTree> operands;
};

// In the order of the document.
std::vector<QueryHit> find_query_hits(const VectorView& vector, QueryTree query,
                                      InterruptPacer& pacer) {
  std::map<std::tuple<int, int, std::size_t>, QueryHit> ordered;
  for (const QueryTree operand : lexemes_of(query)) {
    for (const std::size_t index : vector.find(operand->lexeme, operand->is_prefix)) {
      for (const Position position : vector[index].positions()) {
        pacer.step();
        if (!operand->accepts_weight(position.weight())) continue;
        QueryHit& hit = ordered[{position.place(), position.weight(), index}];
        hit.position = position;
        hit.operands.push_back(operand);
      }
    }
  }
  std::vector<QueryHit> hits;
  hits.reserve(ordered.size());
  for (auto& [order, hit] : ordered) hits.push_back(std::move(hit));
  return hits;
}

// Takes hits, from either end, until they cover the query. Returns how many, or zero if all fail.
template <typename Hits>
std::size_t count_until_cover(const Hits& hits, QueryTree query, InterruptPacer& pacer) {
  Stretch stretch(query, pacer);
  std::size_t count = 0;
  for (const QueryHit& hit : hits) {
    for (const QueryTree operand : hit.operands) stretch.add(operand, hit.position.place());
    ++count;
    if (stretch.is_cover()) return count;
  }
  return 0;
}

// The harmonic mean of the hits' weights, lowered by the other words among them.
double cover_worth(std::span<const QueryHit> cover, const RankOptions& options) {
  double inverses = 0;
  for (const QueryHit& hit : cover) inverses += 1.0 / options.weights[hit.position.weight()];
  const std::ptrdiff_t gaps = std::ssize(cover) - 1;
  std::ptrdiff_t others = cover.back().position.place() - cover.front().position.place() - gaps;
  // Hits can share a place.
  if (others < 0) others = gaps / 2;
  return static_cast<double>(cover.size()) / inverses / static_cast<double>(1 + others);
}

}  // namespace

float frequency_rank(const VectorView& vector, QueryTree query, const RankOptions& options,
                     InterruptPacer& pacer) {
  if (vector.size() == 0 || query == nullptr) return 0;
  const FrequencyRanker ranker(vector, query, options, pacer);
  const bool needs_all =
      query->kind == QueryNode::Kind::kAnd || query->kind == QueryNode::Kind::kPhrase;
  const float rank =
      needs_all && ranker.operand_count() > 1 ? ranker.by_nearness() : ranker.by_occurrences();
  return normalized(rank, vector, options.normalization, std::log(2.0));
}

float cover_density_rank(const VectorView& vector, QueryTree query, const RankOptions& options,
                         InterruptPacer& pacer) {
  const std::vector<QueryHit> hits = find_query_hits(vector, query, pacer);
  if (hits.empty()) return 0;
  double rank = 0;
  double covers = 0;
  double inverse_distances = 0;
  double last_middle = 0;
  std::span<const QueryHit> rest = hits;
  while (const std::size_t end = count_until_cover(rest, query, pacer)) {
    const std::size_t size = count_until_cover(std::views::reverse(rest.first(end)), query, pacer);
    const std::span<const QueryHit> cover = rest.subspan(end - size, size);
    rank += cover_worth(cover, options);
    const double middle = (cover.front().position.place() + cover.back().position.place()) / 2.0;
    if (covers > 0 && middle > last_middle) inverse_distances += 1 / (middle - last_middle);
    last_middle = middle;
    ++covers;
    rest = rest.subspan(end - size + 1);
  }
  if ((options.normalization & kByCoverDistance) != 0 && inverse_distances > 0) {
    rank /= covers / inverse_distances;
  }
  return static_cast<float>(normalized(rank, vector, options.normalization, 1));
}

}  // namespace sw::fts
