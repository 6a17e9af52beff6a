// A text's elements are all its runs of three bytes, after folding case and marking both ends, so
// that a LIKE or ILIKE pattern can ask for those of its literal parts.
// Only ASCII letters are folded there, so that LIKE does not depend on a version of Unicode.
//
// It also has the trigrams of its words, for the operators of similarity. Most of those are among
// the runs already. An element may stand for one of each kind, which costs only a recheck.
#include <algorithm>

#include "index/gin/operator_class.h"
#include "types/builtin_types.h"
#include "types/extensions/extension.h"
#include "types/extensions/trigrams.h"

namespace sw::gin {
namespace {

constexpr std::size_t kTrigramBytes = 3;
// Text never contains a zero byte. With two at the start, even 'a%' has a trigram.
constexpr Bytes kStartMark("\0\0", 2);
constexpr char kEndMark = '\0';

bool is_ascii(char byte) { return (byte & 0x80) == 0; }

// Appends the first character of `text`, or a byte of it, and returns how many bytes that took.
std::size_t append_folded(Bytes text, std::string& out) {
  // The only characters outside ASCII whose lower case is inside it.
  constexpr Bytes kKelvinSign = "\xE2\x84\xAA";
  constexpr Bytes kDottedCapitalI = "\xC4\xB0";
  if (text.starts_with(kKelvinSign)) {
    out.push_back('k');
    return kKelvinSign.size();
  }
  if (text.starts_with(kDottedCapitalI)) {
    out.push_back('i');
    return kDottedCapitalI.size();
  }
  const char byte = text.front();
  out.push_back(byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte);
  return 1;
}

void for_each_trigram(Bytes text, ElementSink sink) {
  for (; text.size() >= kTrigramBytes; text.remove_prefix(1)) sink(text.substr(0, kTrigramBytes));
}

bool asks_for_similarity(SearchStrategy strategy) {
  using enum SearchStrategy;
  return strategy == kSimilar || strategy == kHasSimilarPart || strategy == kHasSimilarWords;
}

class TrigramClass final : public OperatorClass {
 public:
  std::string_view name() const override { return "gin_trgm_ops"; }
  bool accepts(const Type& type) const override {
    return type.oid() == type_oid::kText || type.oid() == type_oid::kVarchar ||
           type.oid() == type_oid::kCitext;
  }
  bool is_default() const override { return false; }
  bool has_strategy(SearchStrategy strategy) const override {
    return strategy == SearchStrategy::kLike || strategy == SearchStrategy::kLikeIgnoringCase ||
           asks_for_similarity(strategy);
  }

  void extract(const Type& /*type*/, Value value, ElementSink sink) const override {
    std::string folded(kStartMark);
    for (Bytes text = value.as_bytes(); !text.empty();) {
      text.remove_prefix(append_folded(text, folded));
    }
    folded.push_back(kEndMark);
    for_each_trigram(folded, sink);
    for (const PlacedTrigram& placed : trigram_sequence(value.as_bytes())) {
      sink(bytes_of(placed.trigram));
    }
  }

  Requirement require_for(const Type& type, const ScanKey& key) const override {
    if (!asks_for_similarity(key.strategy)) return require(type, key.strategy, key.argument);
    Requirement::Group shared;
    for (const Trigram& trigram : trigram_set(key.argument.as_bytes())) {
      shared.elements.emplace_back(bytes_of(trigram));
    }
    shared.at_least = least_shared_trigrams(shared.elements.size(), key.threshold);
    return shared.at_least == 0 ? Requirement() : Requirement{{std::move(shared)}};
  }

  Requirement require(const Type& /*type*/, SearchStrategy strategy,
                      Value argument) const override {
    Requirement requirement;
    const auto require_trigram = [&](Bytes trigram) {
      // The row may have any other letter in another case.
      if (strategy == SearchStrategy::kLikeIgnoringCase && !std::ranges::all_of(trigram, is_ascii))
        return;
      requirement.groups.push_back({{std::string(trigram)}});
    };

    std::string literal(kStartMark);
    for (Bytes pattern = argument.as_bytes(); !pattern.empty();) {
      if (pattern.front() == '%' || pattern.front() == '_') {
        for_each_trigram(literal, require_trigram);
        literal.clear();
        pattern.remove_prefix(1);
        continue;
      }
      if (pattern.front() == '\\' && pattern.size() > 1) pattern.remove_prefix(1);
      pattern.remove_prefix(append_folded(pattern, literal));
    }
    literal.push_back(kEndMark);
    for_each_trigram(literal, require_trigram);
    return requirement;
  }
};

}  // namespace

const OperatorClass& trigram_class() {
  static const TrigramClass kClass;
  return kClass;
}

}  // namespace sw::gin
