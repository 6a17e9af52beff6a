#include "index/gist/columns.h"

#include <limits>

#include "index/included_value.h"
#include "index/tree/posting_list.h"

namespace sw::gist {
namespace {

// In positions, so that NULLs follow all values.
constexpr char kValueMark = '\x00';
constexpr char kNullMark = '\xFF';

// Puts its length before the part that runs from `start` to the end.
void insert_length(std::string& parts, std::size_t start) {
  char length[kMaxVarintBytes];
  parts.insert(start, Bytes(length, put_varint(length, parts.size() - start)));
}

TidRange tids_of(Entry entry, int level) {
  if (level > 0) return Downlink::read(entry).tids;
  return {tree::first_tid(entry.payload), tree::last_tid(entry.payload)};
}

}  // namespace

Columns::Columns(const IndexShape& shape)
    : key_parts_(shape.keys.size() + (shape.included.empty() ? 0 : 1)) {
  for (const IndexColumn& column : shape.keys) {
    classes_.push_back(make_operator_class(column, shape.keys.size()));
  }
}

void Columns::encode(Row values, std::string& key) const {
  key.clear();
  for (std::size_t column = 0; column < count(); ++column) {
    const std::size_t start = key.size();
    if (!values[column].is_null()) class_of(column).append_key(values[column], key);
    if (column + 1 < key_parts_) insert_length(key, start);
  }
  for (const Value included : values.subspan(count())) append_included_value(included, key);
}

void Columns::decode(Bytes key, std::span<Value> values, Arena& arena) const {
  for (std::size_t column = 0; column < count(); ++column) {
    const Bytes bytes = key_part(key, column);
    values[column] = bytes.empty() ? Value() : class_of(column).read_key(bytes, arena);
  }
  Bytes included = key_part(key, key_parts_ - 1);
  for (Value& value : values.subspan(count())) value = read_included_value(included, arena);
}

ColumnCover Columns::key_as_cover(Bytes key, std::size_t column) const {
  const Bytes bytes = key_part(key, column);
  return {bytes.empty(), bytes};
}

template <Columns::PartReader kRead, Columns::Combiner kCombine>
std::string Columns::combine(std::span<const Bytes> wholes) const {
  std::string cover;
  std::vector<Bytes> parts;
  parts.reserve(wholes.size());
  for (std::size_t column = 0; column < count(); ++column) {
    bool has_nulls = false;
    parts.clear();
    for (const Bytes whole : wholes) {
      const ColumnCover found = (this->*kRead)(whole, column);
      has_nulls = has_nulls || found.has_nulls;
      if (!found.values.empty()) parts.push_back(found.values);
    }
    const std::size_t start = cover.size();
    cover.push_back(has_nulls ? 1 : 0);
    if (!parts.empty()) (class_of(column).*kCombine)(parts, cover);
    if (column + 1 < count()) insert_length(cover, start);
  }
  return cover;
}

std::string Columns::cover_of(std::span<const Bytes> keys) const {
  return combine<&Columns::key_as_cover, &OperatorClass::append_cover>(keys);
}

std::string Columns::union_of(std::span<const Bytes> covers) const {
  return combine<&Columns::cover_part, &OperatorClass::append_union>(covers);
}

Cover Columns::cover_of(Entries entries, int level) const {
  constexpr std::size_t kUsualEntryBytes = 8;
  std::vector<Bytes> keys;
  keys.reserve(entries.bytes().size() / kUsualEntryBytes);
  TidRange tids{.first = tree::kAfterAllTids, .last = 0};
  for (const Entry entry : entries) {
    keys.push_back(entry.key);
    tids = tids.united_with(tids_of(entry, level));
  }
  return {level == 0 ? cover_of(keys) : union_of(keys), tids};
}

bool Columns::includes(const Downlink& link, const Cover& other) const {
  if (!link.tids.includes(other.tids)) return false;
  for (std::size_t column = 0; column < count(); ++column) {
    const ColumnCover outer = cover_part(link.keys, column);
    const ColumnCover inner = cover_part(other.keys, column);
    if (inner.has_nulls && !outer.has_nulls) return false;
    if (inner.values.empty()) continue;
    if (outer.values.empty() || !class_of(column).includes(outer.values, inner.values))
      return false;
  }
  return true;
}

// NULLs and values are kept apart if at all possible.
double Columns::penalty(Bytes cover, Bytes other, std::size_t column) const {
  constexpr double kWorst = std::numeric_limits<double>::infinity();
  const ColumnCover outer = cover_part(cover, column);
  const ColumnCover inner = cover_part(other, column);
  if (inner.has_nulls && !outer.has_nulls) return kWorst;
  if (inner.values.empty()) return 0;
  return outer.values.empty() ? kWorst : class_of(column).penalty(outer.values, inner.values);
}

void Columns::append_load_position(Bytes key, std::string& out) const {
  for (std::size_t column = 0; column < count(); ++column) {
    const Bytes bytes = key_part(key, column);
    out.push_back(bytes.empty() ? kNullMark : kValueMark);
    if (!bytes.empty()) class_of(column).append_load_position(bytes, out);
  }
}

bool Columns::key_is_its_load_position() const {
  return key_parts_ == 1 && class_of(0).key_is_its_load_position();
}

std::string Columns::split_position(Bytes cover, Bytes whole) const {
  std::string position;
  for (std::size_t column = 0; column < count(); ++column) {
    const Bytes values = cover_part(cover, column).values;
    position.push_back(values.empty() ? kNullMark : kValueMark);
    if (values.empty()) continue;
    class_of(column).append_split_position(values, cover_part(whole, column).values, position);
  }
  return position;
}

}  // namespace sw::gist
