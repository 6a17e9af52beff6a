// How alike two texts are, as the extension pg_trgm measures it: by the share of their trigrams
// that both have.
#include <algorithm>
#include <iterator>
#include <set>
#include <string>

#include "expr/function_family.h"
#include "types/utf8.h"

namespace sw {
namespace {

// The default of pg_trgm.similarity_threshold.
constexpr float kSimilarityThreshold = 0.3F;

// Those of each word in lower case, with two blanks before it and one after.
std::set<std::u32string> word_trigrams(Bytes text) {
  std::string lower;
  append_lower_case(text, lower);
  lower.push_back(' ');

  std::set<std::u32string> trigrams;
  std::u32string window = U"   ";
  for (Bytes rest = lower; !rest.empty();) {
    const char32_t code = take_code_point(rest);
    const bool is_in_word = is_alphanumeric(code);
    if (!is_in_word && window.back() == U' ') continue;
    window = window.substr(1) + (is_in_word ? code : U' ');
    trigrams.insert(window);
    if (!is_in_word) window = U"   ";
  }
  return trigrams;
}

float trigram_similarity(const Call& call) {
  const std::set<std::u32string> left = word_trigrams(call.bytes(0));
  const std::set<std::u32string> right = word_trigrams(call.bytes(1));
  const std::ptrdiff_t shared =
      std::ranges::count_if(left, [&](const std::u32string& one) { return right.contains(one); });
  if (shared == 0) return 0;
  return static_cast<float>(shared) /
         static_cast<float>(std::ssize(left) + std::ssize(right) - shared);
}

}  // namespace

void add_similarity_functions(FunctionRegistry& registry) {
  registry.add("similarity(text, text) -> float4",
               [](const Call& call) { return Value::from_double(trigram_similarity(call)); });
  registry.add("<->(text, text) -> float4",
               [](const Call& call) { return Value::from_double(1 - trigram_similarity(call)); });
  registry
      .add("%(text, text) -> bool",
           [](const Call& call) {
             return Value::from_bool(trigram_similarity(call) >= kSimilarityThreshold);
           })
      .stable();
}

}  // namespace sw
