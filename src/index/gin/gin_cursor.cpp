#include "index/gin/gin_cursor.h"

#include <algorithm>

namespace sw::gin {
namespace {

// More would hardly narrow the search, and the recheck stands in for them.
constexpr std::size_t kMaxGroupsPerKey = 64;

}  // namespace

void GinCursor::seek(std::span<const ScanKey> keys) {
  unions_.clear();
  range_.stop();
  target_ = {0, 0};
  needs_recheck_ = std::ranges::any_of(
      keys, [](const ScanKey& key) { return key.op != ScanKey::Op::kOperator; });
  for (const ScanKey& key : keys) {
    if (key.op == ScanKey::Op::kOperator) require_elements(key);
  }
  for (std::size_t column = 0; column < keys_.columns().size(); ++column) {
    if (keys_.columns()[column].operator_class == nullptr) require_scalar(column, keys);
  }
}

void GinCursor::require_elements(const ScanKey& key) {
  if (key.argument.is_null()) return add_union(key.column, {}, false);
  const GinKeys::Column& column = keys_.columns()[key.column];
  Requirement requirement = column.operator_class->require_for(*column.key.type, key);
  needs_recheck_ |= !requirement.is_exact || requirement.groups.size() > kMaxGroupsPerKey;
  if (requirement.groups.size() > kMaxGroupsPerKey) requirement.groups.resize(kMaxGroupsPerKey);
  for (Requirement::Group& group : requirement.groups) {
    for (const std::string& prefix : group.prefixes) {
      add_elements_starting_with(key.column, prefix, group.elements);
    }
    add_union(key.column, group.elements, group.or_empty, group.at_least);
  }
  if (requirement.groups.empty()) {
    const std::string any_value(1, key_start(key.column, KeyKind::kAnyValue));
    unions_.emplace_back(pages_, std::span(&any_value, 1));
  }
}

void GinCursor::require_scalar(std::size_t column, std::span<const ScanKey> keys) {
  condition_.clear();
  for (const ScanKey& key : keys) {
    if (key.column == column) condition_.restrict_to(keys_.columns()[column].key, key);
  }
  condition_.finish();
  if (condition_.accepts_anything()) return;
  if (condition_.has_points()) return add_union(column, condition_.points(), false);

  const char start = key_start(column, KeyKind::kElement);
  std::string low = start + condition_.low().bytes;
  std::string high = start + condition_.high().bytes;
  if (!condition_.low().inclusive) tree::move_past_prefix(low);
  if (condition_.high().inclusive) tree::move_past_prefix(high);
  range_.seek(low, high);
}

void GinCursor::add_union(std::size_t column, std::span<const std::string> elements, bool or_empty,
                          std::size_t at_least) {
  std::vector<std::string> keys;
  for (const std::string& element : elements) {
    keys.push_back(key_start(column, KeyKind::kElement) + element);
  }
  if (or_empty) keys.emplace_back(1, key_start(column, KeyKind::kEmptyValue));
  unions_.emplace_back(pages_, keys, at_least);
}

// One that is added later belongs to rows that the snapshot does not see.
void GinCursor::add_elements_starting_with(std::size_t column, Bytes prefix,
                                           std::vector<std::string>& elements) const {
  std::string low = key_start(column, KeyKind::kElement) + std::string(prefix);
  std::string high = low;
  tree::move_past_prefix(high);
  tree::Cursor cursor(pages_, {});
  for (IndexMatch match; low < high; tree::move_past_prefix(low)) {
    cursor.seek(low, high);
    if (!cursor.next(match)) break;
    low = cursor.key();
    elements.push_back(low.substr(1));
  }
}

bool GinCursor::next(IndexMatch& match) {
  if (unions_.empty()) {
    const bool found = range_.next(match);
    match.needs_recheck = true;
    return found;
  }

  for (std::size_t agreed = 0, i = 0; agreed < unions_.size(); i = (i + 1) % unions_.size()) {
    const Tid found = unions_[i].advance_to(target_);
    if (!found.is_valid()) return false;
    agreed = found == target_ ? agreed + 1 : 1;
    target_ = found;
  }
  match = {.root = target_, .needs_recheck = needs_recheck_};
  target_ = Tid::unpack(target_.pack() + 1);
  return true;
}

}  // namespace sw::gin
