#include "index/tree/leaf.h"

#include "base/prefetch.h"
#include "index/tree/slot_search.h"

namespace sw::tree {

std::string Leaf::key(std::size_t slot) const {
  return std::string(prefix()).append(entry(slot).suffix);
}

bool Leaf::has_key(std::size_t slot, Bytes key) const {
  return shares_prefix(key) && same_keys(key.substr(header_.prefix_bytes), entry(slot).suffix);
}

std::size_t Leaf::count_before(Position position, std::optional<std::size_t> likely_slot) const {
  if (!shares_prefix(position.key)) return compare_keys(position.key, prefix()) < 0 ? 0 : count();
  const Bytes wanted = position.key.substr(header_.prefix_bytes);
  const std::uint64_t wanted_head = key_head(wanted);

  return search_slots(count(), wanted_head, likely_slot, [&](std::size_t slot) {
    // A probe is seldom far out, so the next ones and the caller want its neighbours.
    if (slot > 0 && slot + 1 < count()) {
      prefetch(page_ + offset_of(slot - 1));
      prefetch(page_ + offset_of(slot + 1));
    }
    const char* in = page_ + offset_of(slot);
    const std::size_t code = take_varint(in);
    const Bytes suffix(in, code >> 1);
    const std::uint64_t head = stored_key_head(suffix);
    if (head != wanted_head) return Probe{head, head < wanted_head};
    const int order = compare_keys(suffix, wanted);
    in += suffix.size() + 2 * (code & 1);
    return Probe{head, order < 0 || (order == 0 && take_varint(in) < position.tid)};
  });
}

std::optional<std::size_t> Leaf::find(Position wanted) const {
  const std::size_t slot = count_before(wanted.next());
  if (slot == 0 || !has_key(slot - 1, wanted.key)) return std::nullopt;
  for (PostingReader reader(entry(slot - 1).tids); reader.next();) {
    if (reader.tid() == wanted.tid) return slot - 1;
  }
  return std::nullopt;
}

bool Leaf::can_hold(Bytes key, std::size_t spare_bytes) const {
  const std::size_t shared = common_prefix_bytes(prefix(), key);
  const std::size_t lost = header_.prefix_bytes - shared;
  // A longer suffix may also take one more byte to give its length.
  const std::size_t growth = lost == 0 ? 0 : (lost + 1) * count();
  return free_bytes() + lost >= growth + (key.size() - shared) + kWorstOverhead + spare_bytes;
}

}  // namespace sw::tree
