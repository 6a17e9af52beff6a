// The classes that know a value by its elements, as GIN does: of hstore, of trigrams, and of arrays
// of ltree. A key and a cover are each a signature, with a bit set for the hash of every element.
// Different elements can set one bit, so every match needs a recheck.
#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>
#include <vector>

#include "index/gin/operator_class.h"
#include "index/gist/operator_class.h"
#include "types/extensions/ltree.h"
#include "types/ordering.h"

namespace sw::gist {
namespace {

// Stored. It is the most that the cover of any column may take.
constexpr std::size_t kElementSignatureBytes = 56;

std::size_t signature_bit_of(Bytes element) {
  return hash_bytes(element) % (8 * kElementSignatureBytes);
}

class ElementCondition final : public Condition {
 public:
  explicit ElementCondition(const gin::Requirement& requirement) {
    for (const gin::Requirement::Group& group : requirement.groups) {
      Demand& demand = demands_.emplace_back();
      demand.at_least = static_cast<std::ptrdiff_t>(group.at_least);
      for (const Bytes element : group.elements) demand.bits.push_back(signature_bit_of(element));
    }
  }

  bool holds_for(Bytes key) const override { return may_hold_within(key); }
  bool may_hold_within(Bytes cover) const override {
    const auto is_set = [&](std::size_t bit) { return ((cover[bit / 8] >> (bit % 8)) & 1) != 0; };
    return std::ranges::all_of(demands_, [&](const Demand& demand) {
      return std::ranges::count_if(demand.bits, is_set) >= demand.at_least;
    });
  }

 private:
  struct Demand {
    std::vector<std::size_t> bits;
    std::ptrdiff_t at_least = 0;
  };

  std::vector<Demand> demands_;
};

class ElementClass final : public OperatorClass {
 public:
  // Requires: the groups of `elements` name their elements in full, and never pass an empty value.
  ElementClass(const Type& type, const gin::OperatorClass& elements)
      : type_(type), elements_(elements) {}

  bool is_lossy() const override { return true; }
  void append_key(Value value, std::string& out) const override {
    char* signature = append_blank(out);
    elements_.extract(type_, value, [&](Bytes element) {
      const std::size_t bit = signature_bit_of(element);
      signature[bit / 8] = static_cast<char>(signature[bit / 8] | (1 << (bit % 8)));
    });
  }
  Value read_key(Bytes /*key*/, Arena& /*arena*/) const override { return {}; }

  void append_cover(std::span<const Bytes> keys, std::string& out) const override {
    append_union(keys, out);
  }
  void append_union(std::span<const Bytes> covers, std::string& out) const override {
    char* signature = append_blank(out);
    for (const Bytes cover : covers) {
      std::transform(cover.begin(), cover.end(), signature, signature, std::bit_or<char>());
    }
  }
  bool includes(Bytes cover, Bytes other) const override { return penalty(cover, other) == 0; }
  double penalty(Bytes cover, Bytes other) const override {
    return std::transform_reduce(cover.begin(), cover.end(), other.begin(), 0, std::plus(),
                                 [](char has, char needs) {
                                   return std::popcount(static_cast<std::uint8_t>(needs & ~has));
                                 });
  }

  void append_load_position(Bytes key, std::string& out) const override { out.append(key); }
  void append_split_position(Bytes cover, Bytes /*whole*/, std::string& out) const override {
    out.append(cover);
  }

  bool can_compare(ScanKey::Op /*op*/) const override { return false; }
  bool can_apply(SearchStrategy strategy, const Type& /*argument*/) const override {
    return elements_.has_strategy(strategy);
  }
  std::unique_ptr<Condition> make_condition(const ScanKey& key) const override {
    return std::make_unique<ElementCondition>(elements_.require_for(type_, key));
  }

 private:
  static char* append_blank(std::string& out) {
    out.append(kElementSignatureBytes, '\0');
    return out.data() + out.size() - kElementSignatureBytes;
  }

  const Type& type_;
  const gin::OperatorClass& elements_;
};

// The elements of an array of paths are their labels, and an empty one for an empty path.
class PathLabels final : public gin::OperatorClass {
 public:
  std::string_view name() const override { return "gist__ltree_ops"; }
  bool accepts(const Type& /*type*/) const override { return true; }
  bool is_default() const override { return true; }
  bool has_strategy(SearchStrategy strategy) const override {
    using enum SearchStrategy;
    return strategy == kHasAncestorOf || strategy == kHasDescendantOf || strategy == kMatchesPath;
  }

  void extract(const Type& /*type*/, Value value, gin::ElementSink sink) const override {
    for (const Bytes path : ltree_array_elements(value)) {
      if (path.empty()) sink(path);
      for (const Bytes label : labels_of(path)) sink(label);
    }
  }

  gin::Requirement require(const Type& /*type*/, SearchStrategy strategy,
                           Value argument) const override {
    const std::vector<Bytes> labels = labels_of(argument.as_bytes());
    if (strategy == SearchStrategy::kHasDescendantOf) return all_of(labels);
    gin::Requirement::Group roots;
    roots.elements.emplace_back();
    if (!labels.empty()) roots.elements.emplace_back(labels.front());
    return {.groups = {roots}};
  }
  gin::Requirement require_for(const Type& type, const ScanKey& key) const override {
    if (key.strategy != SearchStrategy::kMatchesPath)
      return require(type, key.strategy, key.argument);
    return all_of(PathPattern(*key.argument_type, key.argument).fixed_start());
  }

 private:
  static gin::Requirement all_of(LtreeLabels labels) {
    gin::Requirement requirement;
    for (const Bytes label : labels) requirement.groups.push_back({{std::string(label)}});
    return requirement;
  }
};

}  // namespace

std::unique_ptr<OperatorClass> make_hstore_class(const Type& type, std::size_t /*bound_bytes*/) {
  return std::make_unique<ElementClass>(type, gin::hstore_class());
}

std::unique_ptr<OperatorClass> make_trigram_class(const Type& type, std::size_t /*bound_bytes*/) {
  return std::make_unique<ElementClass>(type, gin::trigram_class());
}

std::unique_ptr<OperatorClass> make_ltree_array_class(const Type& type,
                                                      std::size_t /*bound_bytes*/) {
  static const PathLabels kLabels;
  return std::make_unique<ElementClass>(type, kLabels);
}

}  // namespace sw::gist
