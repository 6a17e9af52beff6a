// One byte in memory for each page of a heap: whether every snapshot sees all of it, and roughly
// how much room it has. Thread-safe; a page's byte changes only under that page's latch.
//
// A page that is not all-visible is one that cleanup must visit, so that bit must survive a crash.
// Checkpoints store the maps, and recovery clears the bit of every page that the log names.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>

#include "storage/participant.h"

namespace sw {

class PageMap {
 public:
  PageMap() = default;
  PageMap(const PageMap&) = delete;
  PageMap& operator=(const PageMap&) = delete;
  ~PageMap();

  bool is_all_visible(PageNo page) const { return (get(page) & kAllVisible) != 0; }
  // Precedes the logging of any change to the page.
  void note_change(PageNo page) {
    if (const std::uint8_t state = get(page); (state & kAllVisible) != 0) {
      set(page, state & kRoomMask);
    }
  }
  void record(PageNo page, std::size_t free_bytes, bool all_visible);

  // A page from `first` up to `end` that had at least `bytes` free when recorded, or kNoPage.
  PageNo find_room(PageNo first, PageNo end, std::size_t bytes) const;
  // Whether the page could have had that much, for all that its coarse record says.
  bool may_have_room(PageNo page, std::size_t bytes) const {
    return std::size_t{get(page)} % (kRoomMask + 1) >= bytes / kRoomUnitBytes;
  }

  void forget_from(PageNo first);
  void save(ByteWriter& out) const;
  void restore(ByteReader& in);

 private:
  using State = std::atomic<std::uint8_t>;

  static constexpr std::uint8_t kAllVisible = 0x80;
  static constexpr std::uint8_t kRoomMask = 0x7F;
  static constexpr std::size_t kRoomUnitBytes = 64;

  // Segments double in size and never move, so readers need no latch.
  static constexpr std::uint64_t kFirstSegmentPages = 64;
  static constexpr std::uint64_t segment_start(std::size_t segment) {
    return kFirstSegmentPages * ((std::uint64_t{1} << segment) - 1);
  }
  static std::size_t segment_of(PageNo page) {
    return std::bit_width(page / kFirstSegmentPages + 1) - 1;
  }

  std::uint8_t get(PageNo page) const {
    const std::size_t segment = segment_of(page);
    const State* states = segments_[segment];
    return states == nullptr ? 0 : states[page - segment_start(segment)].load();
  }
  void set(PageNo page, std::uint8_t state);

  std::array<std::atomic<State*>, 27> segments_{};
  // No page from here on has a state.
  std::atomic<PageNo> end_{0};
};

// The maps of every heap. Thread-safe.
class PageMaps : public Participant {
 public:
  // The recovered map of `file`, or else an empty one.
  std::shared_ptr<PageMap> open(FileId file);
  void drop(FileId file);
  // At start-up: drops the maps that nobody has opened.
  void drop_unopened();

  void save(ByteWriter& out) override;
  void restore(ByteReader& in) override;
  void saw_page_change(PageId page, TxnId txn) override;

 private:
  std::mutex mutex_;
  std::map<FileId, std::shared_ptr<PageMap>> maps_;
};

}  // namespace sw
