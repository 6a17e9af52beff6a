#include "types/text_search/vector.h"

#include <algorithm>

#include "types/conversion.h"

namespace sw::fts {

int weight_named(char letter) {
  const char upper = to_upper(letter);
  return upper >= 'A' && upper <= 'D' ? 'D' - upper : -1;
}

Position Position::at(std::int64_t place, int weight) {
  return {static_cast<std::uint16_t>(weight << 14 | std::min<std::int64_t>(place, kLastPlace))};
}

VectorView::VectorView(Value vector) {
  ByteReader in(vector.as_bytes());
  ends_ = in.bytes(in.fixed<std::uint32_t>() * sizeof(std::uint32_t));
  entries_ = in.rest();
}

VectorEntry VectorView::operator[](std::size_t index) const {
  const auto end_of = [&](std::size_t i) {
    return load<std::uint32_t>(ends_.data() + i * sizeof(std::uint32_t));
  };
  ByteReader in(entries_.substr(0, end_of(index)));
  if (index > 0) in.bytes(end_of(index - 1));
  return {.lexeme = in.sized(), .position_bytes = in.rest()};
}

std::ranges::iota_view<std::size_t, std::size_t> VectorView::find(Bytes lexeme,
                                                                  bool is_prefix) const {
  const auto is_before = [&](std::size_t i) { return (*this)[i].lexeme < lexeme; };
  const std::size_t first =
      *std::ranges::partition_point(std::views::iota(std::size_t{0}, size()), is_before);
  std::size_t end = first;
  for (; end < size(); ++end) {
    const Bytes found = (*this)[end].lexeme;
    if (is_prefix ? !found.starts_with(lexeme) : found != lexeme) break;
  }
  return std::views::iota(first, end);
}

void VectorWriter::add_lexeme(Bytes lexeme) {
  if (lexeme.size() > kMaxLexemeBytes) {
    throw SqlError(
        SqlState::kProgramLimitExceeded,
        fmt::format("word is too long ({} bytes, max {} bytes)", lexeme.size(), kMaxLexemeBytes));
  }
  ByteWriter(entries_).sized(lexeme);
  ends_.push_back(static_cast<std::uint32_t>(entries_.size()));
  position_count_ = 0;
  last_place_ = 0;
}

void VectorWriter::add_position(Position position) {
  if (position.place() <= last_place_ || position_count_ == kMaxPositionCount) return;
  ByteWriter(entries_).fixed(position.bits);
  ends_.back() = static_cast<std::uint32_t>(entries_.size());
  ++position_count_;
  last_place_ = position.place();
}

void VectorWriter::add_entry(const VectorEntry& entry) {
  add_lexeme(entry.lexeme);
  for (const Position position : entry.positions()) add_position(position);
}

Value VectorWriter::finish(Arena& arena) const {
  std::string bytes;
  ByteWriter out(bytes);
  out.fixed(static_cast<std::uint32_t>(ends_.size()));
  for (const std::uint32_t end : ends_) out.fixed(end);
  out.bytes(entries_);
  const Value vector = Value::from_bytes(arena.copy(bytes));
  if (const std::size_t size = content_bytes(VectorView(vector)); size > kMaxContentBytes) {
    throw SqlError(SqlState::kProgramLimitExceeded,
                   fmt::format("string is too long for tsvector ({} bytes, max {} bytes)", size,
                               kMaxContentBytes));
  }
  return vector;
}

Value make_vector(std::vector<Occurrence> occurrences, Arena& arena, std::size_t max_positions) {
  std::ranges::sort(occurrences, [](const Occurrence& left, const Occurrence& right) {
    if (const int order = left.lexeme.compare(right.lexeme)) return order < 0;
    if (left.position.place() == right.position.place()) {
      return left.position.weight() > right.position.weight();
    }
    return left.position.place() < right.position.place();
  });
  VectorWriter writer;
  for (std::size_t i = 0; i < occurrences.size(); ++i) {
    const auto& [lexeme, position] = occurrences[i];
    if (i == 0 || lexeme != occurrences[i - 1].lexeme) writer.add_lexeme(lexeme);
    if (writer.position_count() < max_positions) writer.add_position(position);
  }
  return writer.finish(arena);
}

// There a list of positions follows its length, and is aligned to two bytes.
std::size_t content_bytes(const VectorView& vector) {
  std::size_t size = 0;
  for (const VectorEntry entry : vector.entries()) {
    size += entry.lexeme.size();
    if (entry.position_count() > 0) size += size % 2 + 2 + entry.position_bytes.size();
  }
  return size;
}

}  // namespace sw::fts
