// Gives one symbol to all characters that a program cannot tell apart, so that the DFA needs a few
// columns and not one for each code point. A character is classified when a text first holds it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "expr/regex/program.h"

namespace sw::regex {

using Symbol = std::uint32_t;

// Stands for the character before the text's first, or after its last.
constexpr char32_t kNoCharacter = 0;

class Alphabet {
 public:
  static constexpr Symbol kUnclassified = 0;

  explicit Alphabet(const Program& program) : program_(program) {}

  Symbol find(char32_t code) const {
    if (code < kPageSize) return first_page_[code];
    const std::size_t page = code / kPageSize;
    return page < pages_.size() && pages_[page] ? (*pages_[page])[code % kPageSize] : kUnclassified;
  }
  // Adds at most one symbol.
  Symbol classify(char32_t code);

  // To a program without anchors, all are alike.
  Neighbor neighbor(char32_t code) const;

  // Symbols are less than this.
  std::size_t symbol_limit() const { return symbols_.size() + 1; }
  std::size_t size_bytes() const { return size_bytes_; }

 private:
  static constexpr std::size_t kPageSize = 256;
  using Page = std::array<Symbol, kPageSize>;
  // The kind of neighbor that a character is, and the numbers of the sets that hold it.
  using Signature = std::pair<Neighbor, std::vector<std::uint32_t>>;

  Symbol& slot_of(char32_t code);

  const Program& program_;
  Page first_page_{};
  std::vector<std::unique_ptr<Page>> pages_;
  std::map<Signature, Symbol> symbols_;
  std::size_t size_bytes_ = 0;
};

}  // namespace sw::regex
