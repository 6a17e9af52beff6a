// The class of ltree. Paths sort right after their ancestors, so a subtree is a range of keys.
#include <algorithm>

#include <fmt/format.h>

#include "index/gist/scalar_class.h"
#include "index/tree/position.h"
#include "types/extensions/extension.h"
#include "types/extensions/ltree.h"

namespace sw::gist {
namespace {

// Within the subtree of `root`, and perhaps matching a pattern too.
class SubtreeCondition final : public Condition {
 public:
  SubtreeCondition(const ScalarClass& scalars, Bytes root, std::optional<PathPattern> pattern)
      : scalars_(scalars), pattern_(std::move(pattern)) {
    if (root.empty()) return;
    const auto add_bound = [&](ScanKey::Op op, Bytes path) {
      bounds_.push_back(scalars.make_condition({.op = op, .argument = Value::from_bytes(path)}));
    };
    add_bound(ScanKey::Op::kGreaterOrEqual, root);
    // The slash follows the dot, and precedes whatever a label can have.
    add_bound(ScanKey::Op::kLess, std::string(root) + '/');
  }

  bool holds_for(Bytes key) const override {
    const auto holds = [&](const auto& bound) { return bound->holds_for(key); };
    if (!std::ranges::all_of(bounds_, holds)) return false;
    Arena arena;
    InterruptPacer unpaced(nullptr);
    return !pattern_ || pattern_->matches(scalars_.read_key(key, arena).as_bytes(), unpaced);
  }
  bool may_hold_within(Bytes cover) const override {
    return std::ranges::all_of(bounds_,
                               [&](const auto& bound) { return bound->may_hold_within(cover); });
  }

 private:
  const ScalarClass& scalars_;
  std::vector<std::unique_ptr<Condition>> bounds_;
  std::optional<PathPattern> pattern_;
};

// Those that are short enough to be in an index.
std::vector<Value> indexable_ancestors(Bytes path) {
  std::vector<Value> ancestors{Value::from_bytes("")};
  for (std::size_t size = 1; size <= std::min(path.size(), tree::kMaxKeyBytes); ++size) {
    if (size == path.size() || path[size] == '.') {
      ancestors.push_back(Value::from_bytes(path.substr(0, size)));
    }
  }
  return ancestors;
}

class LtreeClass final : public ScalarClass {
 public:
  using ScalarClass::ScalarClass;

  bool can_apply(SearchStrategy strategy, const Type& argument) const override {
    using enum SearchStrategy;
    if (strategy == kContains || strategy == kContainedBy) return is_of_family(argument);
    return strategy == kMatchesPath || ScalarClass::can_apply(strategy, argument);
  }

  std::unique_ptr<Condition> make_condition(const ScanKey& key) const override {
    const SearchStrategy strategy =
        key.op == ScanKey::Op::kOperator ? key.strategy : SearchStrategy::kNone;
    if (strategy == SearchStrategy::kContains) {
      const std::vector<Value> ancestors = indexable_ancestors(key.argument.as_bytes());
      return ScalarClass::make_condition({.op = ScanKey::Op::kIn, .list = ancestors});
    }
    if (strategy == SearchStrategy::kContainedBy) {
      return std::make_unique<SubtreeCondition>(*this, key.argument.as_bytes(), std::nullopt);
    }
    if (strategy != SearchStrategy::kMatchesPath) return ScalarClass::make_condition(key);
    PathPattern pattern(*key.argument_type, key.argument);
    const std::string root = fmt::format("{}", fmt::join(pattern.fixed_start(), "."));
    return std::make_unique<SubtreeCondition>(*this, root, std::move(pattern));
  }
};

}  // namespace

std::unique_ptr<OperatorClass> make_ltree_class(const Type& type, std::size_t bound_bytes) {
  return std::make_unique<LtreeClass>(type, bound_bytes);
}

}  // namespace sw::gist
