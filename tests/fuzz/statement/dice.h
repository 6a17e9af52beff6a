// The random choices of one mutation.
#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <random>
#include <string_view>

namespace sw::test {

class MutationDice {
 public:
  explicit MutationDice(unsigned seed) : random_(seed) {}

  // Requires: `limit` is not zero, and there are choices.
  std::size_t below(std::size_t limit) { return random_() % limit; }
  const auto& pick(const auto& choices) { return std::data(choices)[below(std::size(choices))]; }
  // The choices are separated by backquotes.
  std::string_view pick_listed(std::string_view list) {
    for (auto skipped = below(std::ranges::count(list, '`') + 1); skipped > 0; --skipped) {
      list.remove_prefix(list.find('`') + 1);
    }
    return list.substr(0, list.find('`'));
  }

  bool one_in(std::size_t count) { return below(count) == 0; }

 private:
  std::mt19937 random_;
};

}  // namespace sw::test
