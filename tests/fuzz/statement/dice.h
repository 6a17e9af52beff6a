// The random choices of one mutation.
#pragma once

#include <cstddef>
#include <iterator>
#include <random>

namespace sw::test {

class MutationDice {
 public:
  explicit MutationDice(unsigned seed) : random_(seed) {}

  // Requires: `limit` is not zero, and there are choices.
  std::size_t below(std::size_t limit) { return random_() % limit; }
  const auto& pick(const auto& choices) { return std::data(choices)[below(std::size(choices))]; }

  bool one_in(std::size_t count) { return below(count) == 0; }

 private:
  std::mt19937 random_;
};

}  // namespace sw::test
