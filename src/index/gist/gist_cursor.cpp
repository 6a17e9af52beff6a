#include "index/gist/gist_cursor.h"

#include <algorithm>
#include <functional>
#include <tuple>

#include "base/injection.h"
#include "index/tree/posting_list.h"

namespace sw::gist {

// Lower levels first, which keeps the heap small, and then in the order of the file.
bool GistCursor::UnreadNode::operator>(const UnreadNode& other) const {
  return std::tie(distance, level, page) > std::tie(other.distance, other.level, other.page);
}

void GistCursor::start(std::span<const ScanKey> keys, const DistanceOrder* order) {
  unread_.clear();
  matches_.clear();
  query_.emplace(columns_, keys, order);
  visit_.emplace(pages_.visitors());
  push({.distance = 0, .level = kAnyLevel, .page = kRootPage, .known = 0});
}

bool GistCursor::next(IndexMatch& match) {
  while (!unread_.empty() &&
         (matches_.empty() || unread_.front().distance < matches_.front().distance)) {
    read_nearest_node();
  }
  if (matches_.empty()) return false;
  if (query_->is_ordered()) std::ranges::pop_heap(matches_, std::greater());
  current_ = std::move(matches_.back());
  matches_.pop_back();
  match = {.root = current_.root,
           .needs_recheck = query_->needs_recheck(),
           .all_visible = current_.all_visible};
  return true;
}

void GistCursor::read_values(std::span<Value> values, Arena& arena) {
  columns_.decode(current_.key, values, arena);
}

void GistCursor::push(const UnreadNode& node) {
  unread_.push_back(node);
  std::ranges::push_heap(unread_, std::greater());
}

void GistCursor::read_nearest_node() {
  std::ranges::pop_heap(unread_, std::greater());
  UnreadNode nearest = unread_.back();
  unread_.pop_back();

  const ReadGuard page = pages_.read_node(nearest.page, nearest.level);
  const Node node(page.data());
  nearest.page = node.continuation(nearest.known);
  if (nearest.page != kNoPage) {
    injection_point("gist.scan.moved_right");
    push(nearest);
  }
  if (node.is_leaf()) {
    copy_matches(node);
  } else {
    for (const Entry entry : node.entries()) {
      if (!query_->may_match_within(entry.key)) continue;
      push({query_->least_distance_within(entry.key), node.level() - 1, Downlink::read(entry).child,
            node.header().last_child_split});
    }
  }
  if (unread_.empty()) visit_.reset();
}

void GistCursor::copy_matches(const Node& leaf) {
  for (const Entry entry : leaf.entries()) {
    if (!query_->matches(entry.key)) continue;
    const Distance distance = query_->distance_to(entry.key);
    for (tree::PostingReader reader(entry.payload); reader.next();) {
      Match& match = matches_.emplace_back();
      match.distance = distance;
      match.root = Tid::unpack(reader.tid());
      if (visibility_ != nullptr && !query_->needs_recheck()) {
        match.all_visible = visibility_->is_all_visible(match.root.page);
        match.key = entry.key;
      }
      if (query_->is_ordered()) std::ranges::push_heap(matches_, std::greater());
    }
  }
  if (!query_->is_ordered()) std::ranges::reverse(matches_);
}

}  // namespace sw::gist
