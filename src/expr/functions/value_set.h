// Values of one type, among which others are looked for. NULL is never found.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "base/interrupt_pacer.h"
#include "expr/eval_context.h"

namespace sw {

// A comparison may read both values whole.
inline int compare_paced(const Type& type, Value left, Value right, InterruptPacer& pacer) {
  pacer.step(left.as_bytes().size() + right.as_bytes().size());
  return type.compare(left, right);
}

class ValueSet {
 public:
  // `search_count` says about how often contains() will be called.
  ValueSet(const Type& type, std::vector<Value> values, std::size_t search_count,
           const EvalContext& context)
      : type_(type), values_(std::move(values)), pacer_(context.interrupt) {
    std::erase_if(values_, [](Value value) { return value.is_null(); });
    is_sorted_ = std::min(values_.size(), search_count) >= kMinSortedCount;
    if (is_sorted_) std::ranges::sort(values_, Precedes{this});
  }

  bool contains(Value wanted) {
    if (wanted.is_null()) return false;
    if (is_sorted_) return std::ranges::binary_search(values_, wanted, Precedes{this});
    return std::ranges::any_of(
        values_, [&](Value value) { return compare_paced(type_, value, wanted, pacer_) == 0; });
  }

 private:
  // With fewer values or searches, scanning costs less than sorting.
  static constexpr std::size_t kMinSortedCount = 16;

  struct Precedes {
    bool operator()(Value left, Value right) const {
      return compare_paced(set->type_, left, right, set->pacer_) < 0;
    }
    ValueSet* set;
  };

  const Type& type_;
  std::vector<Value> values_;
  InterruptPacer pacer_;
  bool is_sorted_ = false;
};

}  // namespace sw
