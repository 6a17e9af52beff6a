#include "heap/page_map.h"

#include "base/sql_error.h"

namespace sw {
namespace {

constexpr std::uint8_t kPageMapsVersion = 1;

}  // namespace

PageMap::~PageMap() {
  for (const std::atomic<State*>& segment : segments_) delete[] segment.load();
}

void PageMap::set(PageNo page, std::uint8_t state) {
  const std::size_t segment = segment_of(page);
  State* states = segments_[segment];
  if (states == nullptr) {
    auto fresh = std::make_unique<State[]>(kFirstSegmentPages << segment);
    if (segments_[segment].compare_exchange_strong(states, fresh.get())) states = fresh.release();
  }
  PageNo end = end_;
  while (end <= page && !end_.compare_exchange_weak(end, page + 1)) {
  }
  states[page - segment_start(segment)] = state;
}

void PageMap::record(PageNo page, std::size_t free_bytes, bool all_visible) {
  set(page,
      static_cast<std::uint8_t>(free_bytes / kRoomUnitBytes | (all_visible ? kAllVisible : 0)));
}

PageNo PageMap::find_room(PageNo first, PageNo end, std::size_t bytes) const {
  const std::size_t units =
      std::min<std::size_t>((bytes + kRoomUnitBytes - 1) / kRoomUnitBytes, kRoomMask);
  for (PageNo page = first; page < end; ++page) {
    if (std::size_t{get(page)} % (kRoomMask + 1) >= units) return page;
  }
  return kNoPage;
}

void PageMap::forget_from(PageNo first) {
  for (PageNo page = first; page < end_; ++page) set(page, 0);
  end_ = std::min<PageNo>(end_, first);
}

void PageMap::save(ByteWriter& out) const {
  const PageNo end = end_;
  out.varint(end);
  for (PageNo page = 0; page < end; ++page) out.fixed(get(page));
}

void PageMap::restore(ByteReader& in) {
  PageNo page = 0;
  for (const char state : in.sized()) set(page++, static_cast<std::uint8_t>(state));
}

std::shared_ptr<PageMap> PageMaps::open(FileId file) {
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<PageMap>& map = maps_[file];
  if (!map) map = std::make_shared<PageMap>();
  return map;
}

void PageMaps::drop(FileId file) {
  const std::scoped_lock lock(mutex_);
  maps_.erase(file);
}

void PageMaps::drop_unopened() {
  const std::scoped_lock lock(mutex_);
  std::erase_if(maps_, [](const auto& entry) { return entry.second.use_count() == 1; });
}

void PageMaps::save(ByteWriter& out) {
  const std::scoped_lock lock(mutex_);
  out.fixed(kPageMapsVersion);
  out.varint(maps_.size());
  for (const auto& [file, map] : maps_) {
    out.varint(raw(file));
    map->save(out);
  }
}

void PageMaps::restore(ByteReader& in) {
  if (const auto version = in.fixed<std::uint8_t>(); version != kPageMapsVersion) {
    throw corrupted(fmt::format("unknown version {} of the heap page maps", version));
  }
  for (std::uint64_t count = in.varint(); count > 0; --count)
    open(FileId{in.varint()})->restore(in);
}

void PageMaps::saw_page_change(PageId page, TxnId /*txn*/) {
  if (const auto map = maps_.find(page.file); map != maps_.end())
    map->second->note_change(page.page);
}

}  // namespace sw
