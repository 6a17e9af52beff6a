#include "index/gin/list_union.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace sw::gin {

ListUnion::ListUnion(const tree::Pages& pages, std::span<const std::string> keys,
                     std::size_t at_least)
    : at_least_(at_least) {
  lists_.reserve(keys.size());
  for (const std::string& key : keys) {
    tree::Cursor& list = lists_.emplace_back(pages, CursorOptions{});
    list.seek_prefix(key);
    if (IndexMatch first; list.next(first)) {
      heads_.push_back({first.root, lists_.size() - 1});
    } else {
      lists_.pop_back();
    }
  }
  std::ranges::make_heap(heads_, std::greater());
}

Tid ListUnion::advance_to(Tid target) {
  Tid found = first_in_any_list(target);
  if (at_least_ == 1) return found;
  while (heads_.size() >= at_least_) {
    if (std::cmp_greater_equal(std::ranges::count(heads_, found, &Head::tid), at_least_))
      return found;
    found = first_in_any_list(Tid::unpack(found.pack() + 1));
  }
  return {};
}

Tid ListUnion::first_in_any_list(Tid target) {
  while (!heads_.empty() && heads_.front().tid < target) {
    std::ranges::pop_heap(heads_, std::greater());
    tree::Cursor& list = lists_[heads_.back().list];
    list.skip_to(target);
    if (IndexMatch match; list.next(match)) {
      heads_.back().tid = match.root;
      std::ranges::push_heap(heads_, std::greater());
    } else {
      heads_.pop_back();
    }
  }
  return heads_.empty() ? Tid{} : heads_.front().tid;
}

}  // namespace sw::gin
