// An array's elements are its members, NULLs aside, which equal nothing.
#include "index/gin/operator_class.h"
#include "types/array.h"

namespace sw::gin {
namespace {

class ArrayClass final : public OperatorClass {
 public:
  std::string_view name() const override { return "array_ops"; }
  bool accepts(const Type& type) const override { return type.is_array() && type.is_ordered(); }
  bool is_default() const override { return true; }
  bool has_strategy(SearchStrategy strategy) const override {
    return strategy == SearchStrategy::kContains || strategy == SearchStrategy::kContainedBy ||
           strategy == SearchStrategy::kOverlaps;
  }

  void extract(const Type& type, Value value, ElementSink sink) const override {
    std::string element;
    for (const Value member : ArrayView(value)) {
      if (member.is_null()) continue;
      element.clear();
      append_key_column({type.element_type()}, member, element);
      sink(element);
    }
  }

  Requirement require(const Type& type, SearchStrategy strategy, Value argument) const override {
    Requirement requirement;
    if (strategy == SearchStrategy::kContains) {
      extract(type, argument,
              [&](Bytes element) { requirement.groups.push_back({{std::string(element)}}); });
      return requirement;
    }
    Requirement::Group& group = requirement.groups.emplace_back();
    group.or_empty = strategy == SearchStrategy::kContainedBy;
    extract(type, argument, [&](Bytes element) { group.elements.emplace_back(element); });
    return requirement;
  }
};

}  // namespace

const OperatorClass& array_class() {
  static const ArrayClass kClass;
  return kClass;
}

}  // namespace sw::gin
