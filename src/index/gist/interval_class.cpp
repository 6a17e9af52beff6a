#include "index/gist/interval_class.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "index/tree/position.h"

namespace sw::gist {
namespace {

void extend(ByteInterval& interval, ByteInterval other) {
  if (compare_keys(other.low, interval.low) < 0) interval.low = other.low;
  if (compare_keys(other.high, interval.high) > 0) interval.high = other.high;
}

// How far `to` is above `from`, reading each as the digits of a fraction in base 256.
double rise(Bytes from, Bytes to) {
  if (compare_keys(from, to) >= 0) return 0;
  const std::size_t shared = common_prefix_bytes(from, to);
  const std::uint64_t digits = key_head(to.substr(shared)) - key_head(from.substr(shared));
  return std::max(std::ldexp(static_cast<double>(digits), -8 * static_cast<int>(shared)),
                  std::numeric_limits<double>::min());
}

}  // namespace

void IntervalClass::append_cover(std::span<const Bytes> keys, std::string& out) const {
  ByteInterval around = interval_of(keys.front());
  for (const Bytes key : keys.subspan(1)) extend(around, interval_of(key));
  std::string high(around.high.substr(0, bound_bytes_));
  if (high.size() < around.high.size()) tree::move_past_prefix(high);
  ByteInterval{around.low.substr(0, bound_bytes_), high}.append_to(out);
}

void IntervalClass::append_union(std::span<const Bytes> covers, std::string& out) const {
  ByteInterval around = ByteInterval::read(covers.front());
  for (const Bytes cover : covers.subspan(1)) extend(around, ByteInterval::read(cover));
  around.append_to(out);
}

bool IntervalClass::includes(Bytes cover, Bytes other) const {
  const ByteInterval outer = ByteInterval::read(cover);
  const ByteInterval inner = ByteInterval::read(other);
  return compare_keys(inner.high, outer.high) <= 0 && compare_keys(outer.low, inner.low) <= 0;
}

double IntervalClass::penalty(Bytes cover, Bytes other) const {
  const ByteInterval outer = ByteInterval::read(cover);
  const ByteInterval inner = ByteInterval::read(other);
  return rise(inner.low, outer.low) + rise(outer.high, inner.high);
}

void IntervalClass::append_split_position(Bytes cover, Bytes /*whole*/, std::string& out) const {
  const ByteInterval interval = ByteInterval::read(cover);
  out.append(interval.low).append(interval.high);
}

}  // namespace sw::gist
