#include "executor/scans/tid_bitmap.h"

#include <algorithm>
#include <functional>

namespace sw {

namespace {

// With what the map spends on an entry.
constexpr std::size_t kBytesPerExactPage = sizeof(TidBitmap::Page) + 32;

}  // namespace

TidBitmap::TidBitmap(std::size_t memory_bytes)
    : max_exact_pages_(memory_bytes / kBytesPerExactPage) {}

TidBitmap::Page* TidBitmap::exact_page(PageNo number) {
  if (is_lossy(number)) return nullptr;
  if (const auto found = exact_.find(number); found != exact_.end()) return &found->second;
  if (exact_.size() < max_exact_pages_) return &(exact_[number] = {.number = number});
  add_whole_page(number);
  return nullptr;
}

void TidBitmap::add(Tid root, bool is_candidate) {
  if (Page* const page = exact_page(root.page)) {
    page->roots.set(root.slot);
    page->has_candidates |= is_candidate;
  }
}

void TidBitmap::add_whole_page(PageNo number) {
  if (number >= lossy_.size()) lossy_.resize(std::size_t{number} + 1);
  lossy_[number] = true;
  exact_.erase(number);
}

void TidBitmap::add_page(const Page& page) {
  if (Page* const own = exact_page(page.number)) {
    own->roots |= page.roots;
    own->has_candidates |= page.has_candidates;
  }
}

void TidBitmap::unite(const TidBitmap& other) {
  for (PageNo number = 0; number < other.lossy_.size(); ++number) {
    if (other.lossy_[number]) add_whole_page(number);
  }
  for (const auto& [number, page] : other.exact_) add_page(page);
}

void TidBitmap::intersect(const TidBitmap& other) {
  for (auto& [number, page] : exact_) {
    const auto found = other.exact_.find(number);
    if (found != other.exact_.end()) {
      page.roots &= found->second.roots;
      page.has_candidates |= found->second.has_candidates;
    } else if (other.is_lossy(number)) {
      page.has_candidates = true;
    } else {
      page.roots.reset();
    }
  }
  std::erase_if(exact_, [](const auto& item) { return item.second.roots.none(); });

  for (PageNo number = 0; number < lossy_.size(); ++number) {
    if (!lossy_[number] || other.is_lossy(number)) continue;
    lossy_[number] = false;
    if (const auto found = other.exact_.find(number); found != other.exact_.end()) {
      add_page({.number = number, .has_candidates = true, .roots = found->second.roots});
    }
  }
}

void TidBitmap::start_reading() {
  for (const auto& [number, page] : exact_) unread_.push_back(number);
  std::ranges::sort(unread_, std::greater<>());
}

std::optional<TidBitmap::Page> TidBitmap::next_page() {
  const PageNo next_exact = unread_.empty() ? kNoPage : unread_.back();
  while (next_lossy_ < std::min<std::size_t>(lossy_.size(), next_exact)) {
    const PageNo number = next_lossy_++;
    if (lossy_[number]) return Page{.number = number, .is_lossy = true};
  }
  if (unread_.empty()) return std::nullopt;
  unread_.pop_back();
  return exact_.at(next_exact);
}

}  // namespace sw
