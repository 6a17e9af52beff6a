// An hstore's elements are a hash of each key, and a hash of each key with its value.
#include "index/gin/operator_class.h"
#include "types/array.h"
#include "types/conversion.h"
#include "types/extensions/extension.h"
#include "types/extensions/hstore.h"
#include "types/ordering.h"

namespace sw::gin {
namespace {

std::string hstore_element(std::uint64_t hash) {
  std::string element;
  append_big_endian(static_cast<std::uint32_t>(hash), element);
  return element;
}

std::string hstore_key_element(Bytes key) { return hstore_element(hash_bytes(key)); }

std::string hstore_pair_element(const HstorePair& pair) {
  const std::uint64_t value = pair.value.is_null() ? 0 : hash_bytes(pair.value.as_bytes());
  return hstore_element(hash_integer(static_cast<std::int64_t>(hash_bytes(pair.key))) ^ value);
}

class HstoreClass final : public OperatorClass {
 public:
  std::string_view name() const override { return "gin_hstore_ops"; }
  bool accepts(const Type& type) const override { return type.oid() == type_oid::kHstore; }
  bool is_default() const override { return true; }
  bool has_strategy(SearchStrategy strategy) const override {
    using enum SearchStrategy;
    return strategy == kContains || strategy == kHasKey || strategy == kHasAnyKey ||
           strategy == kHasAllKeys;
  }

  void extract(const Type& /*type*/, Value value, ElementSink sink) const override {
    const HstoreView hstore(value);
    for (const HstorePair& pair : hstore.pairs()) {
      sink(hstore_key_element(pair.key));
      sink(hstore_pair_element(pair));
    }
  }

  Requirement require(const Type& /*type*/, SearchStrategy strategy,
                      Value argument) const override {
    Requirement requirement;
    std::vector<Requirement::Group>& groups = requirement.groups;
    if (strategy == SearchStrategy::kHasKey) {
      groups.push_back({{hstore_key_element(argument.as_bytes())}});
    } else if (strategy == SearchStrategy::kContains) {
      const HstoreView hstore(argument);
      for (const HstorePair& pair : hstore.pairs()) groups.push_back({{hstore_pair_element(pair)}});
    } else {
      if (strategy == SearchStrategy::kHasAnyKey) groups.emplace_back();
      for (const Value key : ArrayView(argument)) {
        if (key.is_null()) continue;
        if (strategy == SearchStrategy::kHasAllKeys) groups.emplace_back();
        groups.back().elements.push_back(hstore_key_element(key.as_bytes()));
      }
    }
    return requirement;
  }
};

}  // namespace

const OperatorClass& hstore_class() {
  static const HstoreClass kClass;
  return kClass;
}

}  // namespace sw::gin
