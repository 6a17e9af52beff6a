// tsvector: a document, as its distinct lexemes in byte order, each with its positions.
//
// Stored form: the number of lexemes and the offset at which each one's entry ends, all in four
// bytes; then the entries. An entry is its lexeme, after its size, and two bytes for each position.
// Equal vectors have equal bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <ranges>
#include <string>
#include <vector>

#include "types/value.h"

namespace sw::fts {

// PostgreSQL's limits. A value beyond them could not be restored there.
inline constexpr std::size_t kMaxLexemeBytes = 2047;
inline constexpr std::size_t kMaxContentBytes = (1 << 20) - 1;
inline constexpr std::size_t kMaxPositionCount = 256;
inline constexpr int kLastPlace = 16383;

// From 0 for D, the default, to 3 for A. -1 if the letter names none.
int weight_named(char letter);
constexpr char weight_letter(int weight) { return static_cast<char>('D' - weight); }

// Where a lexeme stands in its document, counting from one, and its weight there.
struct Position {
  // Places beyond the last become the last.
  static Position at(std::int64_t place, int weight = 0);

  int place() const { return bits & kLastPlace; }
  int weight() const { return bits >> 14; }

  std::uint16_t bits = 0;
};

struct VectorEntry {
  std::size_t position_count() const { return position_bytes.size() / sizeof(Position); }
  // In ascending order of place. A stripped lexeme has none.
  auto positions() const {
    return std::views::iota(std::size_t{0}, position_count()) |
           std::views::transform([data = position_bytes.data()](std::size_t i) {
             return load<Position>(data + i * sizeof(Position));
           });
  }

  Bytes lexeme;
  Bytes position_bytes;
};

// Borrows the value's bytes.
class VectorView {
 public:
  explicit VectorView(Value vector);

  std::size_t size() const { return ends_.size() / sizeof(std::uint32_t); }
  VectorEntry operator[](std::size_t index) const;
  auto entries() const {
    return std::views::iota(std::size_t{0}, size()) |
           std::views::transform([view = *this](std::size_t i) { return view[i]; });
  }
  // The indexes of the entry of `lexeme`, or of all that start with it.
  std::ranges::iota_view<std::size_t, std::size_t> find(Bytes lexeme, bool is_prefix) const;

 private:
  Bytes ends_;
  Bytes entries_;
};

// Writes a vector from its entries, in order.
class VectorWriter {
 public:
  // Requires: it follows the last one. Throws 54000 if it is too long.
  void add_lexeme(Bytes lexeme);
  // To the last lexeme. It is left out unless it comes after the others, and there is room.
  void add_position(Position position);
  void add_entry(const VectorEntry& entry);
  std::size_t position_count() const { return position_count_; }

  // Throws 54000 if it is too large.
  Value finish(Arena& arena) const;

 private:
  std::vector<std::uint32_t> ends_;
  std::string entries_;
  std::size_t position_count_ = 0;
  int last_place_ = 0;
};

struct Occurrence {
  Bytes lexeme;
  // Zero if there is none.
  Position position;
};

// From occurrences in any order. Of several in one place, the heaviest counts.
Value make_vector(std::vector<Occurrence> occurrences, Arena& arena,
                  std::size_t max_positions = kMaxPositionCount);

// The room that PostgreSQL takes for the lexemes and positions, by which it limits and sorts them.
std::size_t content_bytes(const VectorView& vector);

}  // namespace sw::fts
