// The extension pg_trgm: how alike two texts are, by the share of their trigrams that both have.
// set_limit() changes a setting, and so is the engine's.
#include <algorithm>
#include <map>
#include <string>

#include "base/interrupt_pacer.h"
#include "expr/extensions/aliases.h"
#include "expr/extensions/members.h"
#include "types/array.h"
#include "types/conversion.h"
#include "types/extensions/trigrams.h"

namespace sw {
namespace {

// Of a text's trigrams: how many different ones there are, and how many of those are sought.
struct TrigramTally {
  void add(bool is_sought, int change) {
    distinct += change;
    if (is_sought) shared += change;
  }
  float similarity_to(std::size_t sought) const {
    if (shared == 0) return 0;
    return static_cast<float>(shared) /
           static_cast<float>(static_cast<std::ptrdiff_t>(sought) + distinct - shared);
  }

  std::ptrdiff_t distinct = 0;
  std::ptrdiff_t shared = 0;
};

float whole_similarity(Bytes left, Bytes right) {
  const std::vector<Trigram> sought = trigram_set(left);
  TrigramTally tally;
  for (const Trigram& trigram : trigram_set(right)) {
    tally.add(std::ranges::binary_search(sought, trigram), 1);
  }
  return tally.similarity_to(sought.size());
}

// The greatest similarity between `pattern` and a stretch of the trigrams of `text`. As in
// PostgreSQL, whose figures it must give, the search is greedy: the stretch grows at its end, and
// then gives up for good whatever start it is better off without.
float best_stretch_similarity(Bytes pattern, Bytes text, bool has_whole_words,
                              const EvalContext& context) {
  struct Seen {
    bool is_sought = false;
    // Its last position within the stretch, or -1.
    std::ptrdiff_t last = -1;
  };
  const std::vector<Trigram> sought = trigram_set(pattern);
  const std::vector<PlacedTrigram> sequence = trigram_sequence(text);
  std::map<Trigram, Seen> kinds;
  for (const Trigram& trigram : sought) kinds[trigram].is_sought = true;

  std::vector<Seen*> seen;
  InterruptPacer pacer(context.interrupt);
  TrigramTally tally;
  std::ptrdiff_t start = 0;
  float best = 0;
  for (std::ptrdiff_t end = 0; end < std::ssize(sequence); ++end) {
    Seen& newest = *seen.emplace_back(&kinds[sequence[end].trigram]);
    if (!has_whole_words && tally.distinct == 0 && !newest.is_sought) {
      start = end + 1;
      continue;
    }
    if (std::exchange(newest.last, end) < start) tally.add(newest.is_sought, 1);
    if (!(has_whole_words ? sequence[end].ends_word : newest.is_sought)) continue;

    TrigramTally shorter = tally;
    for (std::ptrdiff_t later = start; later <= end; ++later) {
      pacer.step();
      const bool may_start = !has_whole_words || sequence[later].starts_word;
      if (may_start && shorter.similarity_to(sought.size()) > tally.similarity_to(sought.size())) {
        tally = shorter;
        start = later;
      }
      if (seen[later]->last == later) shorter.add(seen[later]->is_sought, -1);
    }
    best = std::max(best, tally.similarity_to(sought.size()));
  }
  return best;
}

// What the operator that asks `kStrategy` measures.
template <SearchStrategy kStrategy>
float measured_similarity(const Call& call) {
  using enum SearchStrategy;
  if (kStrategy == kSimilar) return whole_similarity(call.bytes(0), call.bytes(1));
  const std::size_t pattern =
      kStrategy == kSimilarToPartOf || kStrategy == kSimilarToWordsOf ? 0 : 1;
  return best_stretch_similarity(call.bytes(pattern), call.bytes(1 - pattern),
                                 kStrategy == kSimilarToWordsOf || kStrategy == kHasSimilarWords,
                                 call.context);
}

template <SearchStrategy kStrategy>
Value similarity_value(const Call& call) {
  return Value::from_double(measured_similarity<kStrategy>(call));
}

template <SearchStrategy kStrategy>
void add_similarity_operators(FunctionRegistry& registry, std::string_view test,
                              std::string_view test_function, std::string_view distance,
                              std::string_view distance_function) {
  const ScalarFunction reaches_threshold = [](const Call& call) {
    return Value::from_bool(measured_similarity<kStrategy>(call) >=
                            call.session().similarity_threshold(kStrategy));
  };
  constexpr std::string_view kTest = "(text, text) -> bool";
  add_under_names(registry, {test}, kTest, reaches_threshold).stable().asks(kStrategy);
  add_under_names(registry, {test_function}, kTest, reaches_threshold).stable();
  add_under_names(registry, {distance, distance_function}, "(text, text) -> float4",
                  [](const Call& call) {
                    return Value::from_double(1 - measured_similarity<kStrategy>(call));
                  });
}

Value show_trigrams(const Call& call) {
  std::vector<Value> texts;
  for (const Trigram& trigram : trigram_set(call.bytes(0))) {
    const Bytes bytes = bytes_of(trigram);
    const auto is_plain = [](char c) { return c == ' ' || is_letter(c) || is_digit(c); };
    std::string hash = "0x";
    append_hex(bytes, hash);
    texts.push_back(call.copy(std::ranges::all_of(bytes, is_plain) ? bytes : hash));
  }
  return make_array(texts, call.arena());
}

Value show_similarity_limit(const Call& call) {
  const double threshold = call.session().similarity_threshold(SearchStrategy::kSimilar);
  return Value::from_double(static_cast<float>(threshold));
}

}  // namespace

void add_pg_trgm_members(FunctionRegistry& registry) {
  using enum SearchStrategy;
  registry.add("similarity(text, text) -> float4", similarity_value<kSimilar>);
  registry.add("word_similarity(text, text) -> float4", similarity_value<kSimilarToPartOf>);
  registry.add("strict_word_similarity(text, text) -> float4", similarity_value<kSimilarToWordsOf>);
  registry.add("show_trgm(text) -> text[]", show_trigrams);
  registry.add("show_limit() -> float4", show_similarity_limit).stable();

  add_similarity_operators<kSimilar>(registry, "%", "similarity_op", "<->", "similarity_dist");
  add_similarity_operators<kSimilarToPartOf>(registry, "<%", "word_similarity_op", "<<->",
                                             "word_similarity_dist_op");
  add_similarity_operators<kHasSimilarPart>(registry, "%>", "word_similarity_commutator_op", "<->>",
                                            "word_similarity_dist_commutator_op");
  add_similarity_operators<kSimilarToWordsOf>(registry, "<<%", "strict_word_similarity_op", "<<<->",
                                              "strict_word_similarity_dist_op");
  add_similarity_operators<kHasSimilarWords>(registry, "%>>",
                                             "strict_word_similarity_commutator_op", "<->>>",
                                             "strict_word_similarity_dist_commutator_op");
}

}  // namespace sw
