#include "index/gin/list_union.h"

#include <algorithm>
#include <functional>

namespace sw::gin {

ListUnion::ListUnion(const tree::Pages& pages, std::span<const std::string> keys) {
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
