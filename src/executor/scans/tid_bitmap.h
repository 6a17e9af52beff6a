// A set of a table's rows, by the TIDs of their roots. It never lacks a row that was added, but to
// stay within its memory it may become lossy: it then knows of a page only that it has some, which
// takes one bit.
#pragma once

#include <cstddef>
#include <optional>
#include <unordered_map>
#include <vector>

#include "heap/heap_page.h"

namespace sw {

class TidBitmap {
 public:
  struct Page {
    // Whether the rows are only candidates.
    bool needs_recheck() const { return is_lossy || has_candidates; }

    PageNo number = 0;
    // Every row of the page is marked, whatever `roots` says.
    bool is_lossy = false;
    bool has_candidates = false;
    SlotSet roots;
  };

  explicit TidBitmap(std::size_t memory_bytes);

  void add(Tid root, bool is_candidate);
  void add_whole_page(PageNo number);
  void unite(const TidBitmap& other);
  void intersect(const TidBitmap& other);

  bool empty() const { return exact_.empty() && lossy_.empty(); }

  // Gives the pages in order. Nothing may be added afterwards.
  void start_reading();
  std::optional<Page> next_page();

 private:
  bool is_lossy(PageNo number) const { return number < lossy_.size() && lossy_[number]; }
  // Null if the page is lossy, or has to become so for lack of room.
  Page* exact_page(PageNo number);
  void add_page(const Page& page);

  std::size_t max_exact_pages_;
  // No page is in both.
  std::unordered_map<PageNo, Page> exact_;
  std::vector<bool> lossy_;

  // While reading: the exact pages that are left, last first, and where the search for lossy ones
  // is.
  std::vector<PageNo> unread_;
  PageNo next_lossy_ = 0;
};

}  // namespace sw
